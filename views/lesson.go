package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

// lessonStep explains a rule, and asks for the move that shows it. The last has no move.
type lessonStep struct{ title, text, task, move string }

// lessonDeal lays out the cards that lessonSteps speaks of.
func lessonDeal(v rules.Variant) rules.Position {
	deck := rules.Shuffle(v, "lesson")
	terms := layoutOf(v)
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
	terms := layoutOf(v)
	whole := "A column moves to another only as a whole, when the card at its head fits. Its last card can always go home."
	if terms.TopCardMoves {
		whole = "A column moves as a whole when the card at its head fits. Its last card may also move alone."
	}
	steps := []lessonStep{
		{"The base rank", fmt.Sprintf("Get the cards home, to the foundations: all %d, or fewer in a sprint. They start at the deal’s base rank, here the queen, and go up in suit.", v.Cards()), "Tap K♥ to send it home.", "1f"},
		{"The wrap", "After the king comes the ace, then 2, 3 and on. And look: the reserve has filled the empty column by itself.", "Tap the reserve’s A♥.", "rf"},
		{"The reserve", "Only its top card shows, so play it whenever you can. Columns go down, red on black and black on red.", "Drag 7♥ onto 8♠.", "r2"},
		{"Whole columns", whole, "Drag 8♠ onto 9♦.", "23"},
		{"The stock", fmt.Sprintf("With nothing to play, turn %s onto the waste. When the stock runs out, tap its place to start it over.", count(terms.Draw, "card")), "Tap the stock.", "d"},
		{"The waste", "Its top card can be played. Columns wrap too: a king goes on an ace.", "Tap K♦.", "w4"},
	}
	if terms.Draw == 1 {
		steps = append(steps, lessonStep{"The stock again", "You may go through it as often as you like.", "Tap the stock.", "d"})
	}
	ending := "With two decks, a base card goes home by itself, as Q♣ did. "
	if !terms.AutoBase {
		steps, ending = append(steps, lessonStep{"A new foundation", "Each card of the base rank starts one.", "Tap Q♣.", "wf"}), ""
	}
	return append(steps, lessonStep{"That is the game", ending + "Once the reserve is gone, you may fill an empty column from the waste.", "Empty foundations show a deal’s base rank.", ""})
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
		if boards, last = append(boards, b), step.move; last == "" {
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
