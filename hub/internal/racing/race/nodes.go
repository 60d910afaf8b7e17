package race

import "slices"

// Nodes has each node that holds a socket of a seat, in the order that they
// came. A change makes a new list, so copies of a room can share one.
type Nodes []NodeSince

// NodeSince is a node, and when its first socket of the seat opened.
type NodeSince struct {
	Node  string
	Since int64
}

// Has reports whether a node is among them.
func (ns Nodes) Has(node string) bool {
	return slices.ContainsFunc(ns, func(n NodeSince) bool { return n.Node == node })
}

func (ns Nodes) with(node string, since int64) Nodes {
	return append(ns.without(node), NodeSince{node, since})
}

func (ns Nodes) without(node string) Nodes {
	return slices.DeleteFunc(slices.Clone(ns), func(n NodeSince) bool { return n.Node == node })
}
