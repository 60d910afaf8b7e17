package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

// Coaching is what can be said of a game without a hidden card.
type Coaching struct {
	// Missed has the cards that were passed over, the weightiest first.
	Missed []Miss
	// Passes counts the whole turns through the stock, and Fruitless those in which no card was played.
	Passes, Fruitless int
	FruitlessMilli    int64
	// Reserve is how many cards stayed in it. If none did, the last left on move ClearedN.
	Reserve, ClearedN int
	ClearedMilli      int64
	Splits            []Split
	Rival             Pacesetter
}

// Miss is a card that had a move, first at Milli, when its player drew instead.
type Miss struct {
	Card  rules.Card
	Move  rules.Move
	Milli int64
	Times int
}

// Split is the milliseconds to so many cards home: in this game, at the player's best, and
// in the Pacesetter's. Each is 0 if that was not reached.
type Split struct {
	Cards            int
	Own, Best, Rival int64
}

// Pacesetter is whom a game is compared with. Their Place is 0 if there is nobody.
type Pacesetter struct {
	Name  string
	Place int
}

const shownMisses = 4

func (m Miss) words() string {
	move := m.Move.String()
	from, to := "in column "+move[:1], "to column "+move[1:]
	if pile := map[byte]string{'w': "waste", 'r': "reserve"}[move[0]]; pile != "" {
		from = "on the " + pile
	}
	if strings.HasSuffix(move, "f") {
		to = "home"
	}
	return fmt.Sprintf("The %s %s could go %s", cardName(m.Card.String()), from, to)
}

func (c Coaching) missedWords() string {
	if len(c.Missed) == 0 {
		return "You passed over no playable card."
	}
	return "You passed over " + count(len(c.Missed), "playable card") + ". Holding one back can be right, if it was meant."
}

func (c Coaching) passWords() string {
	switch {
	case c.Passes == 0:
		return "You did not go all the way through the stock."
	case c.Fruitless == 0:
		return "You played a card in every pass through the stock."
	}
	return fmt.Sprintf("Passes through the stock that played no card: %d of %d, taking %s. The next pass then shows the same cards.",
		c.Fruitless, c.Passes, timeTaken(c.FruitlessMilli))
}

func (c Coaching) reserveWords() string {
	if c.Reserve > 0 {
		return count(c.Reserve, "card") + " stayed in the reserve. Each that you play from it turns up a new one."
	} else if c.ClearedMilli == 0 {
		return "The reserve was clear from the start."
	}
	return fmt.Sprintf("You cleared the reserve at %s, on move %d.", timeTaken(c.ClearedMilli), c.ClearedN)
}

func (c Coaching) hasBest() bool {
	return slices.ContainsFunc(c.Splits, func(s Split) bool { return s.Best != 0 && s.Best != s.Own })
}

func splitTime(milli int64) string {
	if milli == 0 {
		return "–"
	}
	return timeTaken(milli)
}

// shownMisses has the weightiest, in the order that they came.
func (c Coaching) shownMisses() []Miss {
	return slices.SortedStableFunc(slices.Values(c.Missed[:min(len(c.Missed), shownMisses)]), func(a, b Miss) int { return cmp.Compare(a.Milli, b.Milli) })
}
