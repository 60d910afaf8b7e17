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

// variantWeights were fitted by random search, for many and short wins.
var variantWeights = map[rules.Variant]*weights{
	rules.Double: {
		home: 200, height: -5, reserve: -260, talon: -55, talonRank: 1, space: 100,
		bottomRank: 1, topRank: -3, opening: 9, move: -22, patience: -20,
	},
	rules.Canfield: {
		home: 140, height: -4, reserve: -320, reserveGap: -5, talon: -30, talonRank: 3,
		space: 150, bottomGap: -5, wrapped: -450, opening: 13, move: -6, patience: 150,
	},
	rules.CanfieldEasy: {
		home: 150, height: -6, reserve: -330, reserveGap: -1, talon: 8, talonRank: 5,
		space: 70, bottomRank: 9, bottomGap: 1, topRank: 5, wrapped: -490, opening: 15, move: -30, patience: 25,
	},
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
