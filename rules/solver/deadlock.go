package solver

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
	columns := s.columns
	if !columns[0].wrapped() && !columns[1].wrapped() && !columns[2].wrapped() && !columns[3].wrapped() {
		return false
	}
	var covered, home cardSet
	for _, c := range &columns {
		for c.size() > 1 {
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
			for c.size() > 1 {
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
	}
	return covered != 0
}
