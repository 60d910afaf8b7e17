package race

import "math"

// Knowledge is how far into a deal someone may have seen. The zero Knowledge is anyone's.
type Knowledge struct {
	// Stock and Reserve rise with each new card of that pile.
	Stock   int `json:"stock,omitempty"`
	Reserve int `json:"reserve,omitempty"`
	// Home stands for both in a shared deal, whose games are shown by cards home.
	Home int `json:"home,omitempty"`
}

// AllKnowledge is that of someone from whom nothing is kept.
var AllKnowledge = Knowledge{math.MaxInt, math.MaxInt, math.MaxInt}

// Covers reports whether it has all of another.
func (k Knowledge) Covers(other Knowledge) bool {
	return k.Stock >= other.Stock && k.Reserve >= other.Reserve && k.Home >= other.Home
}

// Knowledge is what a seat's own game has shown, once the cards show.
func (s *Seat) Knowledge() Knowledge {
	left := s.unseen()
	return Knowledge{Stock: s.variant.Cards() - left[Stock], Reserve: s.variant.Cards() - left[Reserve]}
}
