package solver

import "slices"

// wrapped reports whether c runs on past a base card, and so has high cards on
// top of low ones.
func (c column) wrapped() bool { return c.size() > int(c.bottom().rank())+1 }

// deadlocked reports whether the columns of s can never be taken apart, even
// if every card outside them were at hand and there were any number of columns.
//
// A card leaves the one beneath it only by going home, or by a shift to that
// card's twin, which must be uncovered and not yet home. Only a wrapped column
// can prevent both, and only the variants with one deck have those.
func (s *state) deadlocked() bool {
	if !anyWrapped(&s.columns) {
		return false
	}
	columns := s.columns
	var covered, home cardSet
	for _, c := range &columns {
		for c.stacked() {
			c = c.pop()
			covered |= 1 << c.top()
		}
	}
	for suit, pair := range &s.heights {
		home |= firstSuit << suit & (1<<newCard(pair[0], 0) - 1)
	}
	for freed := true; freed; {
		freed = false
		for i, c := range &columns {
			for c.stacked() {
				top, rest := c.top(), c.pop()
				lower := firstSuit << top.suit() & (1<<top - 1)
				if covered&lower != 0 && (covered | home).has(rest.top().twin()) {
					break
				}
				covered &^= 1 << rest.top()
				c, freed = rest, true
			}
			columns[i] = c
		}
		if !anyWrapped(&columns) {
			return false
		}
	}
	return true
}

func anyWrapped(columns *[maxColumns]column) bool {
	return slices.ContainsFunc(columns[:], column.wrapped)
}
