package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views/shared"
)

// lessonStep names the messages that explain a rule, and the move that shows it. The last has no move.
type lessonStep struct{ name, move string }

// lessonDeal lays out the cards that lessonSteps speaks of.
func lessonDeal(v rules.Variant) rules.Position {
	deck := rules.Shuffle(v, "lesson")
	terms := LayoutOf(v)
	columns := strings.Fields("KH 8S 9D AS JC")[:len(terms.Columns)]
	stock := map[int]string{1: "KD QC", 3: "6C QC KD"}[terms.Draw]
	// A deck is dealt in this order. Only the reserve's lower cards come before.
	const lowerReserve = 8
	upperReserve, base := strings.Fields("TD 3C 7H AH 5D"), []string{"QH"}
	wanted := slices.Concat(upperReserve, base, columns, strings.Fields(stock))

	var placed []rules.Card
	for _, code := range wanted {
		i := slices.IndexFunc(deck, func(c rules.Card) bool { return c.String() == code })
		placed, deck = append(placed, deck[i]), slices.Delete(deck, i, i+1)
	}
	return rules.Deal(v, slices.Insert(deck, lowerReserve, placed...))
}

func lessonSteps(v rules.Variant) []lessonStep {
	terms := LayoutOf(v)
	steps := []lessonStep{{"base", "1f"}, {"wrap", "rf"}, {"reserve", "r2"}, {shared.If(terms.TopCardMoves, "columnsOrTop", "columns"), "23"}, {"stock", "d"}, {"waste", "w4"}}
	if terms.Draw == 1 {
		steps = append(steps, lessonStep{"stockAgain", "d"})
	}
	if terms.AutoBase {
		return append(steps, lessonStep{"endAuto", ""})
	}
	return append(steps, lessonStep{"foundation", "wf"}, lessonStep{"end", ""})
}

// lessonBoard is what the table's script needs of the protocol's board message.
type lessonBoard struct {
	N     int                `json:"n"`
	Move  string             `json:"move,omitempty"`
	Board rules.Board        `json:"board"`
	Legal []rules.Move       `json:"legal"`
	Homes map[rules.Move]int `json:"homes"`
	// Asked is the move that the lesson goes on with.
	Asked string `json:"asked,omitempty"`
}

// lessonBoards plays the lesson by the rules, and gives the board at each step.
func lessonBoards(v rules.Variant) (boards []lessonBoard, err error) {
	position, last := lessonDeal(v), ""
	for n, step := range lessonSteps(v) {
		b := lessonBoard{N: n, Move: last, Board: position.Board(), Legal: position.Legal(nil), Homes: map[rules.Move]int{}, Asked: step.move}
		for _, m := range b.Legal {
			if index, ok := position.Foundation(m); ok {
				b.Homes[m] = index
			}
		}
		boards, last = append(boards, b), step.move
		if last == "" {
			break
		}
		m, err := rules.ParseMove(last)
		if err == nil {
			err = position.Play(m)
		}
		if err != nil {
			return nil, fmt.Errorf("step %d of the lesson: %w", n+1, err)
		}
	}
	return boards, nil
}
