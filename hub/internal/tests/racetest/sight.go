package racetest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

// Sight is how many cards a player has never seen, going by their boards alone.
type Sight struct{ Stock, Reserve int }

// FirstSight is a player's at the deal.
func FirstSight(deal rules.Board) Sight { return Sight{deal.Stock, deal.Reserve}.With(deal) }

// With is the sight after one more board.
func (s Sight) With(b rules.Board) Sight {
	return Sight{min(s.Stock, b.Stock), min(s.Reserve, max(b.Reserve-1, 0))}
}

// Covers reports whether this player has seen all that another has.
func (s Sight) Covers(other Sight) bool { return s.Stock <= other.Stock && s.Reserve <= other.Reserve }

// Shuffled is a deck in which the cards that the player has not seen have changed places.
func (s Sight) Shuffled(deck []rules.Card) []rules.Card {
	deck = slices.Clone(deck)
	var hidden []int
	for place := range deck {
		if place < s.Reserve || place >= len(deck)-s.Stock {
			hidden = append(hidden, place)
		}
	}
	for i := 1; i < len(hidden); i++ {
		deck[hidden[i-1]], deck[hidden[i]] = deck[hidden[i]], deck[hidden[i-1]]
	}
	return deck
}

// RandomMove is one of some legal moves, of which those that get somewhere are likelier.
func RandomMove(random *rand.Rand, legal []rules.Move) rules.Move {
	useful := slices.DeleteFunc(slices.Clone(legal), func(m rules.Move) bool { return !strings.ContainsAny(m.String(), "rf") })
	if len(useful) > 0 && random.IntN(2) == 0 {
		legal = useful
	} else if slices.Contains(legal, rules.Draw) && random.IntN(3) == 0 {
		return rules.Draw
	}
	return legal[random.IntN(len(legal))]
}
