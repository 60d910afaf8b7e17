package solver

import (
	"slices"

	"github.com/canfield-race/canfield/rules"
)

const visibleWaste = 3

// sight follows a game and notes each card that comes face up. Fair players
// are given known and never truth, so they cannot cheat.
type sight struct {
	truth *deal
	known *deal // truth, with unseen in place of what has not shown
	at    state
}

func newSight(start *rules.Position) *sight {
	truth, at := load(start)
	known := *truth
	for slot := range known.talon {
		known.talon[slot] = unseen
	}
	for slot := range known.reserve {
		known.reserve[slot] = unseen
	}
	s := &sight{truth, &known, at}
	s.look()
	return s
}

// play makes a legal move other than an undo, and reports whether a new card
// showed.
func (s *sight) play(m rules.Move) bool {
	known, before := *s.known, s.at
	s.truth.playMove(&s.at, m)
	if s.at.talonLen < before.talonLen {
		// A base card shows on its way up, and never lies on the waste.
		for _, slot := range before.talon[:before.talonLen] {
			if s.known.talon[slot] == unseen && !slices.Contains(s.at.talon[:s.at.talonLen], slot) {
				s.known.talon[slot] = s.truth.talon[slot]
			}
		}
	}
	copy(s.known.reserve[s.at.reserveLen:before.reserveLen], s.truth.reserve[s.at.reserveLen:])
	s.look()
	return known.talon != s.known.talon || known.reserve != s.known.reserve
}

// look notes the cards that are face up now.
func (s *sight) look() {
	for _, slot := range s.at.talon[max(s.at.wasteLen, visibleWaste)-visibleWaste : s.at.wasteLen] {
		s.known.talon[slot] = s.truth.talon[slot]
	}
	if n := s.at.reserveLen; n > 0 {
		s.known.reserve[n-1] = s.truth.reserve[n-1]
	}
}

// winningMove finds a move that is known to win at once, or to reach one of goals in
// cards home. Players weigh only some moves, and for the whole deal, so this comes first.
func (s *sight) winningMove(goals []int) (rules.Move, bool) {
	d, at := s.known, &s.at
	steps := d.shifts(at, d.tableChoices(at, nil))
	if at.wasteLen > 0 {
		steps = d.placings(at, d.wasteCard(at, at.wasteLen), step{from: waste}, steps)
	}
	if at.talonLen > 0 {
		steps = append(steps, d.drawStep(at))
	}
	var best step
	most := at.home
	for _, st := range steps {
		next := *at
		d.play(&next, st)
		if next.home > most {
			best, most = st, next.home
		}
	}
	reached := func(goal int) bool { return int(at.home) < goal && goal <= int(most) }
	if !reached(int(d.cards)) && !slices.ContainsFunc(goals, reached) {
		return 0, false
	}
	return spell(nil, best)[0], true
}
