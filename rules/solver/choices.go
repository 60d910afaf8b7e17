package solver

// choices appends every step that makes progress from s without a shift. No
// sequence of such steps comes back to a state.
func (d *deal) choices(s *state, steps []step) []step {
	return d.talonChoices(s, d.tableChoices(s, steps), true)
}

// talonChoices appends the moves of the cards that draws bring up: in the rest
// of this pass, and in the next if asked.
func (d *deal) talonChoices(s *state, steps []step, nextPass bool) []step {
	useful := s.wanted
	for _, c := range s.columns[:d.columns] {
		if c == 0 {
			useful = ^cardSet(0)
		}
		useful |= c.takes()
	}
	n, turned := s.wasteLen, false
	for draws := uint8(0); ; draws++ {
		if n > 0 {
			st := step{from: waste, to: nowhere, draws: draws, wasteLen: n}
			switch c := d.wasteCard(s, n); {
			case c == unseen:
				return steps
			case d.autoBase && c.rank() == 0:
				// It goes up by itself, which changes what later draws show.
				return append(steps, st)
			case useful.has(c):
				steps = d.placings(s, c, st, steps)
			}
		}
		turned = turned || n == s.talonLen
		n = d.afterDraw(s, n)
		if turned && (!nextPass || n == s.wasteLen || n == s.talonLen) {
			return steps
		}
	}
}

// tableChoices appends the moves from the reserve and the columns, shifts aside.
func (d *deal) tableChoices(s *state, steps []step) []step {
	if s.reserveLen > 0 {
		steps = d.placings(s, d.reserve[s.reserveLen-1], step{from: reserve}, steps)
	}
	var taken cardSet
	for _, c := range &s.columns {
		taken |= c.takes()
	}
	for from, c := range &s.columns {
		if c == 0 {
			continue
		}
		if s.wanted.has(c.top()) {
			steps = append(steps, step{from: uint8(from), to: foundation})
		}
		if !taken.has(c.bottom()) {
			continue
		}
		for to, onto := range &s.columns {
			if to != from && onto.takes().has(c.bottom()) {
				steps = append(steps, step{from: uint8(from), to: uint8(to)})
			}
		}
	}
	return steps
}

// placings appends st once for each place that takes c, the top card of the
// waste or the reserve. One empty column stands for all.
func (d *deal) placings(s *state, c card, st step, steps []step) []step {
	if s.wanted.has(c) {
		st.to = foundation
		steps = append(steps, st)
	}
	filled := false
	for to, onto := range s.columns[:d.columns] {
		if onto.takes().has(c) || (onto == 0 && !filled) {
			filled = filled || onto == 0
			st.to = uint8(to)
			steps = append(steps, st)
		}
	}
	return steps
}

// shifts appends the moves of a top card alone to another column. Each can be
// taken back by another shift.
func (d *deal) shifts(s *state, steps []step) []step {
	if !d.topCardMoves {
		return steps
	}
	for from, c := range s.columns[:d.columns] {
		if !c.stacked() {
			continue
		}
		for to, onto := range s.columns[:d.columns] {
			if onto.takes().has(c.top()) {
				steps = append(steps, step{from: uint8(from), to: nowhere, shifts: true, shiftTo: uint8(to)})
			}
		}
	}
	return steps
}

// uncoverings appends the shifts that let the card beneath go home, each as one
// step with that move. Other shifts seldom help.
func (d *deal) uncoverings(s *state, steps []step) []step {
	var all [2 * maxColumns]step
	for _, st := range d.shifts(s, all[:0]) {
		if s.wanted.has(s.columns[st.from].second()) {
			st.to = foundation
			steps = append(steps, st)
		}
	}
	return steps
}
