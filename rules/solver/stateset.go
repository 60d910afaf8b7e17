package solver

const (
	firstSetSize = 1 << 8
	maxSetSize   = 1 << 22 // 48 MiB
	setProbes    = 8
)

// stateSet remembers states by a 64-bit hash. It grows to maxSetSize and may
// forget a state, which costs a search time but never its soundness.
type stateSet struct {
	entries []setEntry
	added   int
}

// setEntry holds the states that differ only in the waste's length. Such a
// state covers all that draws lead to: a longer waste with the same remainder,
// and every waste of a pass from the start.
type setEntry struct {
	high, low uint32
	shortest  [3]uint8 // by remainder; zero where there is none
	used      bool
}

// fingerprint is what a stateSet knows a state by.
type fingerprint struct {
	key       uint64
	remainder uint8 // of the waste's length by the draw; zero if every pass comes by
	wasteLen  uint8
}

func (d *deal) fingerprint(s *state) fingerprint {
	switch {
	case d.autoBase && s.wanted&baseCards != 0:
		// A draw may send a base card up, so no waste covers another.
		return fingerprint{key: s.key() + uint64(s.wasteLen)*0xd1342543de82ef95}
	case d.draw == 1 || s.wasteLen == s.talonLen:
		return fingerprint{key: s.key()}
	}
	return fingerprint{s.key(), s.wasteLen % 3, s.wasteLen}
}

// covers reports whether the set has p, or a state from which draws lead to it.
func (set *stateSet) covers(p fingerprint) bool {
	if set.entries == nil {
		return false
	}
	e := set.find(p.key)
	if !e.used || e.key() != p.key {
		return false
	}
	shortest := e.shortest[p.remainder]
	return p.remainder == 0 || (shortest != 0 && shortest <= p.wasteLen)
}

func (set *stateSet) add(p fingerprint) {
	if 2*set.added >= len(set.entries) && len(set.entries) < maxSetSize {
		set.grow()
	}
	e := set.find(p.key)
	if !e.used || e.key() != p.key {
		*e = setEntry{high: uint32(p.key >> 32), low: uint32(p.key), used: true}
		set.added++
	}
	if shortest := &e.shortest[p.remainder]; *shortest == 0 || p.wasteLen < *shortest {
		*shortest = p.wasteLen
	}
}

func (set *stateSet) clear() {
	clear(set.entries)
	set.added = 0
}

func (e *setEntry) key() uint64 { return uint64(e.high)<<32 | uint64(e.low) }

// find gives key's entry, or else the one that key would replace.
func (set *stateSet) find(key uint64) *setEntry {
	mask := uint64(len(set.entries) - 1)
	for i := range uint64(setProbes) {
		if e := &set.entries[(key+i)&mask]; !e.used || e.key() == key {
			return e
		}
	}
	return &set.entries[(key+key>>32%setProbes)&mask]
}

func (set *stateSet) grow() {
	old := set.entries
	set.entries = make([]setEntry, max(firstSetSize, 4*len(old)))
	for _, e := range old {
		if e.used {
			*set.find(e.key()) = e
		}
	}
}
