package solver

import (
	"math/bits"

	"github.com/canfield-race/canfield/rules"
)

// weights prices the features of a state. They only guide a search: no verdict
// depends on them.
type weights struct {
	home       int // a card on a foundation
	height     int // the square of a foundation's height, which favours level ones
	reserve    int // a card in the reserve
	reserveGap int // a card that must go home before the reserve's top card can
	talon      int // a card in the stock or the waste
	talonRank  int // a rank taken from them
	space      int // an empty column
	bottomRank int // a rank of a column's bottom card
	bottomGap  int // a card that must go home before a column's bottom card can
	topRank    int // a rank of a column's top card
	wrapped    int // a column that buries a base card
	opening    int // a card that some column takes
	move       int // a move of the rules, draws too
	patience   int // the gain for which a planner puts off seeing more of the stock
}

var variantWeights = map[rules.Variant]*weights{
	rules.Double:       {100, -3, -250, -5, -40, -2, 100, 0, -5, 3, 0, 10, -15, 0},
	rules.Canfield:     {100, -3, -250, -5, -20, -2, 100, 0, -5, 3, -300, 10, -15, 0},
	rules.CanfieldEasy: {100, -3, -250, -5, 0, -2, 100, 0, -5, 3, -300, 10, -15, 0},
}

// worth guesses how near s is to a win. Only differences mean anything.
func (d *deal) worth(s *state) int {
	w := d.weights
	total := w.home*int(s.home) + w.reserve*int(s.reserveLen) + w.talon*int(s.talonLen) + w.talonRank*int(s.talonRanks)
	for _, pair := range &s.heights {
		total += w.height * (int(pair[0])*int(pair[0]) + int(pair[1])*int(pair[1]))
	}
	if s.reserveLen > 0 {
		total += w.reserveGap * s.gap(d.reserve[s.reserveLen-1])
	}
	var taken cardSet
	for _, c := range s.columns[:d.columns] {
		if c == 0 {
			total += w.space
			continue
		}
		bottom, top := c.bottom().rank(), c.top().rank()
		if c.top() == unseen {
			bottom, top = ranks/2, ranks/2
		}
		total += w.bottomRank*int(bottom) + w.bottomGap*s.gap(c.bottom()) + w.topRank*int(top)
		if c.wrapped() {
			total += w.wrapped
		}
		taken |= c.takes()
	}
	return total + w.opening*bits.OnesCount64(uint64(taken))
}

// gap counts the cards that must go home before c can.
func (s *state) gap(c card) int {
	if c == unseen {
		return ranks / 3
	}
	pair := s.heights[c.suit()]
	if pair[1] <= c.rank() {
		return int(c.rank() - pair[1])
	}
	return int(c.rank() - pair[0])
}
