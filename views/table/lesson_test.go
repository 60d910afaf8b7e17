package table

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/rules"
)

var namedCard = regexp.MustCompile(`(?:10|[2-9AJQK])[♣♦♥♠]`)

// named gives the notation of each card that a text names.
func named(text string) []string {
	notation := strings.NewReplacer("10", "T", "♣", "C", "♦", "D", "♥", "H", "♠", "S")
	return strings.Fields(notation.Replace(strings.Join(namedCard.FindAllString(text, -1), " ")))
}

// ends gives the card that a move takes, and the one in a column that it goes on.
func ends(b rules.Board, move string) (taken, onto string) {
	top := func(pile string) string { return pile[len(pile)-2:] }
	if move[1] != 'f' {
		onto = top(b.Columns[move[1]-'1'])
	}
	switch {
	case move[0] == 'w':
		return top(b.WasteTop), onto
	case move[0] == 'r':
		return b.ReserveTop, onto
	case move[1] == 'f':
		return top(b.Columns[move[0]-'1']), onto
	}
	return b.Columns[move[0]-'1'][:2], onto
}

func eachLesson(t *testing.T, test func(*testing.T, rules.Variant, []lessonStep, []lessonBoard)) {
	for _, v := range rules.Variants() {
		t.Run(string(v), func(t *testing.T) {
			boards, err := lessonBoards(v)
			if err != nil || len(boards) != len(lessonSteps(v)) {
				t.Fatalf("%d boards for %d steps: %v", len(boards), len(lessonSteps(v)), err)
			}
			test(t, v, lessonSteps(v), boards)
		})
	}
}

func TestLessonAsksForTheMoveThatItMakes(t *testing.T) {
	eachLesson(t, func(t *testing.T, v rules.Variant, steps []lessonStep, boards []lessonBoard) {
		for i, step := range steps[:len(steps)-1] {
			if step.move == "d" {
				if said(v, step, "task") != "Tap the stock." {
					t.Errorf("%q is a draw", said(v, step, "task"))
				}
				continue
			}
			taken, onto := ends(boards[i].Board, step.move)
			want := []string{taken, onto}
			if strings.HasPrefix(said(v, step, "task"), "Tap") {
				want = want[:1]
				// A tap goes home if it can, and otherwise needs to have one place to go.
				rivals := slices.DeleteFunc(slices.Clone(boards[i].Legal), func(m rules.Move) bool { return m.String()[0] != step.move[0] })
				if step.move[1] != 'f' && len(rivals) != 1 {
					t.Errorf("%q may mean any of %v", said(v, step, "task"), rivals)
				}
			}
			if !slices.Equal(named(said(v, step, "task")), want) {
				t.Errorf("%q is %s, of %v", said(v, step, "task"), step.move, want)
			}
		}
	})
}

func TestLessonShowsWhatItSays(t *testing.T) {
	eachLesson(t, func(t *testing.T, v rules.Variant, steps []lessonStep, boards []lessonBoard) {
		at := func(title string) int {
			return slices.IndexFunc(steps, func(s lessonStep) bool { return said(v, s, "title") == title })
		}
		last, whole, stock := len(steps)-1, at("Whole columns"), at("The stock")
		turned := boards[stock+1].Board.Waste
		for claim, holds := range map[string]bool{
			"the base rank is the queen":    boards[0].Board.Base == "Q" && boards[0].Board.Home == 1,
			"the reserve fills a column":    boards[at("The wrap")].Board.Columns[0] == boards[0].Board.ReserveTop,
			"an ace goes on a king":         boards[at("The wrap")].Board.Foundations[0] == "KH" && boards[at("The wrap")+1].Board.Foundations[0] == "AH",
			"more than one card moves":      boards[whole+1].Board.Columns[2] == "9D 8S 7H",
			"a last card may move alone":    strings.Contains(said(v, steps[whole], "text"), "alone") == (v != rules.Double),
			"so many cards are turned":      strings.Contains(said(v, steps[stock], "text"), fmt.Sprint("turn ", turned, " card")),
			"a king goes on an ace":         boards[at("The waste")+1].Board.Columns[3] == "AS KD",
			"Q♣ starts a foundation":        boards[last].Board.Foundations[1] == "QC" && boards[last-1].Board.Foundations[1] == "",
			"it goes by itself, or is told": strings.Contains(said(v, steps[last], "text"), "by itself") == (steps[last-1].move != "wf"),
		} {
			if !holds {
				t.Errorf("it is not so that %s", claim)
			}
		}
	})
}

func said(v rules.Variant, step lessonStep, part string) string {
	return words.T(context.Background(), "lesson.step."+step.name+"."+part, "cards", v.Cards(), "count", LayoutOf(v).Draw)
}
