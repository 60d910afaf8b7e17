// Package coach finds what a player could have done better, from the cards that
// lay face up. It never looks at another, so it may speak while a deal is secret.
package coach

import (
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// patience is how many draws a card that stays in reach may wait, before it counts as passed over.
const patience = 3

// Notes are about the moves that were not undone.
type Notes struct {
	// Missed has each card that was passed over, the weightiest first.
	Missed []Miss
	// Passes counts the whole turns through the stock, and Fruitless those in which no card was played.
	Passes, Fruitless int
	FruitlessMilli    int64
	// Cleared is when the reserve's last card left, or nil. Reserve is how many stayed.
	Cleared *Moment
	Reserve int
}

// Moment is a move, counted from 1 with undos, and its time.
type Moment struct {
	N     int
	Milli int64
}

// Miss is a card that could have been played when the player drew instead.
type Miss struct {
	Card rules.Card
	Move rules.Move
	// First is the first such draw, and Times how often the card was let go.
	First Moment
	Times int
}

// Home reports whether the card could have gone home.
func (m Miss) Home() bool { return strings.HasSuffix(m.Move.String(), "f") }

func (m Miss) from() byte { return m.Move.String()[0] }

// weight is lower for what matters more: a card home, then one off the reserve.
func (m Miss) weight() int {
	switch {
	case m.Home():
		return 0
	case m.from() == 'r':
		return 1
	}
	return 2
}

func (m Miss) same(other Miss) bool { return m.Card == other.Card && m.from() == other.from() }

// Study goes through a run, but says nothing of its first moves, which were given.
func Study(position rules.Position, run race.Run, given int) (Notes, error) {
	var s student
	for _, i := range run.Standing(len(run.Moves)) {
		now, before := Moment{i + 1, run.Millis[i]}, position
		if err := position.Play(run.Moves[i]); err != nil {
			return Notes{}, err
		}
		if before.Reserve() > 0 && position.Reserve() == 0 {
			s.Cleared = &now
		}
		if run.Moves[i] != rules.Draw || position.Home() > before.Home() || i < given {
			s.fruitful = true
		}
		if run.Moves[i] == rules.Draw && i >= given {
			s.drew(&before, now)
		}
	}
	s.Reserve = position.Reserve()
	slices.SortStableFunc(s.Missed, func(a, b Miss) int { return a.weight() - b.weight() })
	return s.Notes, nil
}

type student struct {
	Notes
	// waiting has the cards that were playable at the last draw. Their Times are draws in a row.
	waiting   []Miss
	fruitful  bool
	passBegan int64
}

func (s *student) drew(before *rules.Position, now Moment) {
	board := before.Board()
	chances := chancesIn(before, board, now)
	for i, chance := range chances {
		if at := slices.IndexFunc(s.waiting, chance.same); at >= 0 {
			chances[i].First, chances[i].Times = s.waiting[at].First, s.waiting[at].Times+1
		}
		if chance.from() == 'w' || chances[i].Times == patience { // a draw buries the waste's card at once
			s.note(chances[i])
		}
	}
	if s.waiting = chances; board.Stock > 0 {
		return
	}
	if s.Passes++; !s.fruitful {
		s.Fruitless, s.FruitlessMilli = s.Fruitless+1, s.FruitlessMilli+now.Milli-s.passBegan
	}
	s.fruitful, s.passBegan = false, now.Milli
}

func (s *student) note(miss Miss) {
	if at := slices.IndexFunc(s.Missed, func(m Miss) bool { return m.same(miss) && m.Home() == miss.Home() }); at >= 0 {
		s.Missed[at].Times++
	} else {
		miss.Times = 1
		s.Missed = append(s.Missed, miss)
	}
}

// chancesIn has the best move of each card that can go home, or from the waste or the reserve onto
// another card. Moves between columns and into a space are a matter of taste.
func chancesIn(position *rules.Position, board rules.Board, now Moment) (chances []Miss) {
	for _, m := range position.Legal(nil) {
		if m == rules.Draw {
			continue
		}
		chance, text := Miss{position.Source(m), m, now, 1}, m.String()
		if !chance.Home() && (!strings.ContainsAny(text[:1], "wr") || board.Columns[text[1]-'1'] == "") {
			continue
		}
		if at := slices.IndexFunc(chances, chance.same); at < 0 {
			chances = append(chances, chance)
		} else if chance.Home() {
			chances[at] = chance
		}
	}
	return chances
}
