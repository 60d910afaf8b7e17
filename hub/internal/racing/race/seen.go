package race

import (
	"math"

	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Everyone plays the same deal, so a card that one seat turns up is another's hidden
// one. The room keeps each game as it was before it showed such a card.

// Pile is one that has a card which somebody may not know of.
type Pile int

// The piles.
const (
	Reserve Pile = iota
	Stock
	Home
)

func (p Pile) String() string { return [...]string{"reserve", "stock", "home"}[p] }

// unseen counts, for Reserve and Stock, the cards that have never shown.
type unseen [2]int

func (s *Seat) unseen() (u unseen) {
	u[Stock], u[Reserve] = s.Game.Unseen()
	return u
}

// Moment is a seat's game after some of its moves.
type Moment struct {
	N, Best  int
	Position rules.Position
	Last     Outcome
}

// Outcome is what a move did.
type Outcome struct {
	// Auto is what then happened by itself.
	Auto []rules.Move
	// Foundation is the one that it put a card on, if it did.
	Foundation int
}

// Moment is the seat's game as it stands, once the cards show.
func (s *Seat) Moment() Moment { return Moment{s.N(), s.Best(), s.Game.Position(), s.Last} }

// reveal is a game before a move that turned up new cards, and what that left unseen.
type reveal struct {
	before Moment
	left   unseen
}

// laggard is the person still racing who has seen least of a pile. With none, unseen is 0.
type laggard struct{ seat, unseen int }

// Hold is a seat's last moment before it turned up a card that someone still racing has not seen.
type Hold struct {
	*Moment
	// Pile has that card, and Seat has seen least of it. A hold at Home is the viewer's own, and names no seat.
	Pile Pile
	Seat int
}

// Hold reports false if everyone who still races has seen all that a seat has.
func (r *Room) Hold(seat *Seat) (Hold, bool) {
	if len(seat.reveals) > 0 {
		for pile, last := range r.laggards {
			if seat.reveals[0].left[pile] < last.unseen {
				return Hold{&seat.reveals[0].before, Pile(pile), last.seat}, true
			}
		}
	}
	return Hold{}, false
}

// HoldAbove is the last moment of a shared deal at which a seat had had at most so many cards home.
// It reports false if that is the present one.
func (s *Seat) HoldAbove(cards int) (Hold, bool) {
	for i := range s.beforeClimbs {
		if s.Climb[i+1].Best > cards {
			return Hold{&s.beforeClimbs[i], Home, noSeat}, true
		}
	}
	return Hold{}, false
}

// release forgets the reveals that are no secret any more.
func (r *fold) release() {
	was := r.laggards
	r.laggards = [2]laggard{}
	for _, seat := range r.Seats {
		if !seat.Human() || seat.Status != model.Playing {
			continue
		}
		for pile, cards := range seat.unseen() {
			if cards > r.laggards[pile].unseen {
				r.laggards[pile] = laggard{seat.Number, cards}
			}
		}
	}
	for _, seat := range r.Seats {
		for len(seat.reveals) > 0 {
			if hold, held := r.Hold(seat); held {
				if hold.Seat != was[hold.Pile].seat {
					r.change.released |= 1 << seat.Number
				}
				break
			}
			seat.reveals, r.change.released = seat.reveals[1:], r.change.released|1<<seat.Number
		}
		if len(seat.reveals) == 0 {
			seat.reveals = nil
		}
	}
}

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
