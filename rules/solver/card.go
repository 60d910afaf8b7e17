package solver

import (
	"math/bits"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

// card is a rank counted from the base rank, times four, plus a suit whose low
// bit is the colour.
type card uint8

const (
	ranks = 13
	suits = 4

	rankLetters = "A23456789TJQK"
	suitLetters = "CDSH"

	// unseen stands for a card that a fair player does not know. It goes
	// nowhere and nothing goes on it.
	unseen card = 63
)

func newCard(rank, suit uint8) card { return card(rank<<2 | suit) }

func cardOf(c, base rules.Card) card {
	text := c.String()
	if text == "??" {
		return unseen
	}
	rank := strings.IndexByte(rankLetters, text[0]) - strings.IndexByte(rankLetters, base.String()[0])
	return newCard(uint8((rank+ranks)%ranks), uint8(strings.IndexByte(suitLetters, text[1])))
}

func (c card) rank() uint8 { return uint8(c >> 2) }

func (c card) suit() uint8 { return uint8(c & 3) }

// twin is the other card of the same rank and colour.
func (c card) twin() card { return c ^ 2 }

// twinBit tells c from its twin.
func (c card) twinBit() uint64 { return uint64(c >> 1 & 1) }

// cardSet has one bit for each card.
type cardSet uint64

const (
	baseCards cardSet = 1<<suits - 1
	firstSuit cardSet = 0x1_1111_1111_1111
)

func (s cardSet) has(c card) bool { return s>>(c&63)&1 != 0 }

// For each card, builders has the two that may lie on it in a column, and
// holders has the first twin of the two that it may lie on.
var builders, holders = func() (builders [64]cardSet, holders [64]card) {
	for c := range card(ranks * suits) {
		otherColour := c.suit()&1 ^ 1
		builders[c] = 0b101 << newCard((c.rank()+ranks-1)%ranks, otherColour)
		holders[c] = newCard((c.rank()+1)%ranks, otherColour)
	}
	return builders, holders
}()

// column is a whole column in one word, and zero if empty. From the low end it
// holds the top card, the bottom card, the twinBit of each card under the top,
// and a one. Ranks and colours follow from the order of building.
type column uint64

const buriedShift = 12

func packColumn(buried uint64, bottom, top card) column {
	return column(buried<<buriedShift | uint64(bottom)<<6 | uint64(top))
}

func (c column) top() card { return card(c & 63) }

func (c column) bottom() card { return card(c >> 6 & 63) }

func (c column) buried() uint64 { return uint64(c >> buriedShift) }

func (c column) size() int { return bits.Len64(c.buried()) }

// stacked reports whether c has two cards or more.
func (c column) stacked() bool { return c >= 2<<buriedShift }

// second is the card under the top of a stacked column.
func (c column) second() card { return holders[c&63] | card(c>>(buriedShift-1)&2) }

// takes is the cards that build on c.
func (c column) takes() cardSet {
	if c == 0 {
		return 0
	}
	return builders[c.top()]
}

func (c column) push(top card) column {
	if c == 0 {
		return packColumn(1, top, top)
	}
	return packColumn(c.buried()<<1|c.top().twinBit(), c.bottom(), top)
}

func (c column) pop() column {
	if !c.stacked() {
		return 0
	}
	return c>>(buriedShift+1)<<buriedShift | c&(63<<6) | column(c.second())
}

// join lays the whole of other on c. Neither may be empty.
func (c column) join(other column) column {
	n := other.size() - 1
	under := c.buried()<<1 | c.top().twinBit()
	return packColumn(under<<n|other.buried()&^(1<<n), c.bottom(), other.top())
}
