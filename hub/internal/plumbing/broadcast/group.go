package broadcast

import (
	"iter"
	"slices"
)

// frontSize is the number of members from which more join the crowd.
const frontSize = 16

// Member is someone with a session.
type Member interface {
	comparable
	Session() *Session
}

// Group is those who are sent much the same. Whoever sends to its front writes
// to their sockets; one goroutine writes for all behind them. The zero value is
// ready to use. It is not safe for concurrent use.
type Group[M Member] struct {
	front  []M
	behind map[M]struct{}
	crowd  crowd
}

// Add takes in a member, at the front if there is space.
func (g *Group[M]) Add(m M) {
	if len(g.front) < frontSize {
		g.front = append(g.front, m)
		return
	}
	if g.behind == nil {
		g.behind = map[M]struct{}{}
	}
	g.behind[m] = struct{}{}
	m.Session().setCrowd(&g.crowd)
}

// Promote moves a member who must never wait to the front, however full that is.
// It may be called for the member that All is giving.
func (g *Group[M]) Promote(m M) {
	if _, behind := g.behind[m]; behind {
		delete(g.behind, m)
		g.front = append(g.front, m)
		m.Session().setCrowd(nil)
	}
}

// Remove takes a member out.
func (g *Group[M]) Remove(m M) {
	delete(g.behind, m)
	g.front = slices.DeleteFunc(g.front, func(other M) bool { return other == m })
}

// Front has the members at the front.
func (g *Group[M]) Front() []M { return g.front }

// All gives every member, the front first.
func (g *Group[M]) All() iter.Seq[M] {
	return func(yield func(M) bool) {
		for _, m := range g.front {
			if !yield(m) {
				return
			}
		}
		for m := range g.behind {
			if !yield(m) {
				return
			}
		}
	}
}
