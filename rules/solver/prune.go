package solver

// safeChoice finds among steps a foundation move that cannot spoil a win.
// Taking a card from a draw-three talon regroups the rest, so that never is.
func (d *deal) safeChoice(s *state, steps []step) (step, bool) {
	for _, st := range steps {
		if st.to == foundation && (st.from != waste || d.draw == 1) && s.spare(d.moved(s, st)) {
			return st, true
		}
	}
	return step{}, false
}

// moved is the top card that st takes.
func (d *deal) moved(s *state, st step) card {
	switch {
	case st.from == reserve:
		return d.reserve[s.reserveLen-1]
	case st.from == waste && st.draws > 0:
		return d.wasteCard(s, st.wasteLen)
	case st.from == waste:
		return d.wasteCard(s, s.wasteLen)
	case st.shifts:
		return s.columns[st.from].second()
	}
	return s.columns[st.from].top()
}

// spare reports whether a wanted card is of no use outside its foundation:
// every card that could be built on it is home, or can go home instead and is
// spare itself. A base card never is, because columns wrap. With two decks the
// lower foundation of each suit counts, so no copy takes its double's place.
func (s *state) spare(c card) bool {
	rank, suit := c.rank(), c.suit()
	if rank == 0 || s.heights[suit][0] < rank {
		return false
	}
	opposite, twin := min(s.heights[suit^1][0], s.heights[suit^3][0]), s.heights[suit^2][0]
	return opposite >= rank || (opposite+1 >= rank && twin+2 >= rank && min(opposite, twin) > 0)
}

// bridge is the column that the step after st, which led to s, must build on,
// or nowhere if that step is free.
//
// When cards are drawn one by one, the whole talon is always at hand. So none
// need go on a column until just before something goes on top of it.
func (d *deal) bridge(s *state, st step) uint8 {
	if d.draw != 1 || st.from != waste || st.to >= maxColumns {
		return nowhere
	}
	for _, c := range &s.columns {
		if c.stacked() && s.columns[st.to].takes().has(c.top()) {
			return nowhere // a shift may be what goes on top
		}
	}
	return st.to
}
