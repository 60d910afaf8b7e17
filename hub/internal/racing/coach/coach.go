// Package coach finds what a player could have done better, from the cards that
// lay face up. It never looks at another, so it may speak while a deal is secret.
package coach

import (
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// patience is how many draws a card that stays in reach may wait, before it counts as passed over.
const patience = 3

func from(m model.Miss) byte { return m.Move.String()[0] }

// weight is lower for what matters more: a card home, then one off the reserve.
func weight(m model.Miss) int {
	switch {
	case m.Home():
		return 0
	case from(m) == 'r':
		return 1
	}
	return 2
}

func sameCard(m model.Miss) func(model.Miss) bool {
	return func(other model.Miss) bool { return m.Card == other.Card && from(m) == from(other) }
}

// Study goes through a run, but says nothing of its first moves, which were given.
func Study(position rules.Position, run race.Run, given int) (model.Notes, error) {
	var s student
	for _, i := range rules.NotUndone(run.Moves) {
		now, before := model.Moment{N: i + 1, Milli: run.Millis[i]}, position
		if err := position.Play(run.Moves[i]); err != nil {
			return model.Notes{}, err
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
	slices.SortStableFunc(s.Missed, func(a, b model.Miss) int { return weight(a) - weight(b) })
	return s.Notes, nil
}

type student struct {
	model.Notes
	// waiting has the cards that were playable at the last draw. Their Times are draws in a row.
	waiting   []model.Miss
	fruitful  bool
	passBegan int64
}

func (s *student) drew(before *rules.Position, now model.Moment) {
	board := before.Board()
	chances := chancesIn(before, board, now)
	for i, chance := range chances {
		if at := slices.IndexFunc(s.waiting, sameCard(chance)); at >= 0 {
			chances[i].First, chances[i].Times = s.waiting[at].First, s.waiting[at].Times+1
		}
		if from(chance) == 'w' || chances[i].Times == patience { // a draw buries the waste's card at once
			s.note(chances[i])
		}
	}
	s.waiting = chances
	if board.Stock > 0 {
		return
	}
	s.Passes++
	if !s.fruitful {
		s.Fruitless, s.FruitlessMilli = s.Fruitless+1, s.FruitlessMilli+now.Milli-s.passBegan
	}
	s.fruitful, s.passBegan = false, now.Milli
}

func (s *student) note(miss model.Miss) {
	if at := slices.IndexFunc(s.Missed, func(m model.Miss) bool { return sameCard(miss)(m) && m.Home() == miss.Home() }); at >= 0 {
		s.Missed[at].Times++
	} else {
		miss.Times = 1
		s.Missed = append(s.Missed, miss)
	}
}

// chancesIn has the best move of each card that can go home, or from the waste or the reserve onto
// another card. Moves between columns and into a space are a matter of taste.
func chancesIn(position *rules.Position, board rules.Board, now model.Moment) (chances []model.Miss) {
	for _, m := range position.Legal(nil) {
		if m == rules.Draw {
			continue
		}
		chance, text := model.Miss{Card: position.Source(m), Move: m, First: now, Times: 1}, m.String()
		if !chance.Home() && (!strings.ContainsAny(text[:1], "wr") || board.Columns[text[1]-'1'] == "") {
			continue
		}
		if at := slices.IndexFunc(chances, sameCard(chance)); at < 0 {
			chances = append(chances, chance)
		} else if chance.Home() {
			chances[at] = chance
		}
	}
	return chances
}
