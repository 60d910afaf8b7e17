package table

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/rules"
)

var namedCard = regexp.MustCompile(`(?:10|[2-9AJQK])[♣♦♥♠]`)

// named gives the notation of each card that a text names.
func named(text string) []string {
	notation := strings.NewReplacer("10", "T", "♣", "C", "♦", "D", "♥", "H", "♠", "S")
	return strings.Fields(notation.Replace(strings.Join(namedCard.FindAllString(text, -1), " ")))
}

// taken gives the card that a move takes.
func taken(b rules.Board, move string) string {
	top := func(pile string) string { return pile[len(pile)-2:] }
	switch {
	case move[0] == 'w':
		return top(b.WasteTop)
	case move[0] == 'r':
		return b.ReserveTop
	case move[1] == 'f':
		return top(b.Columns[move[0]-'1'])
	}
	return b.Columns[move[0]-'1'][:2]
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
	eachLesson(t, func(t *testing.T, _ rules.Variant, steps []lessonStep, boards []lessonBoard) {
		for i, step := range steps[:len(steps)-1] {
			if step.move == "d" {
				if said(step, "task") != "Tap the stock." {
					t.Errorf("%q is a draw", said(step, "task"))
				}
				continue
			}
			want := []string{taken(boards[i].Board, step.move)}
			// A tap goes home if it can, and otherwise needs to have one place to go.
			rivals := slices.DeleteFunc(slices.Clone(boards[i].Legal), func(m rules.Move) bool { return m.String()[0] != step.move[0] })
			if step.move[1] != 'f' && len(rivals) != 1 {
				t.Errorf("%q may mean any of %v", said(step, "task"), rivals)
			}
			if !slices.Equal(named(said(step, "task")), want) {
				t.Errorf("%q is %s, of %v", said(step, "task"), step.move, want)
			}
		}
	})
}

func TestLessonShowsWhatItSays(t *testing.T) {
	eachLesson(t, func(t *testing.T, v rules.Variant, steps []lessonStep, boards []lessonBoard) {
		at := func(name string) int {
			return slices.IndexFunc(steps, func(s lessonStep) bool { return s.name == name })
		}
		last, whole := len(steps)-1, at("reserve")+1
		for claim, holds := range map[string]bool{
			"the base rank is the queen":    boards[0].Board.Base == "Q" && boards[0].Board.Home == 1,
			"the reserve fills a column":    boards[at("wrap")].Board.Columns[0] == boards[0].Board.ReserveTop,
			"an ace goes on a king":         boards[at("wrap")].Board.Foundations[0] == "KH" && boards[at("wrap")+1].Board.Foundations[0] == "AH",
			"more than one card moves":      boards[whole+1].Board.Columns[2] == "9D 8S 7H",
			"a last card may move alone":    strings.Contains(said(steps[whole], "text"), "or their last card") == (v != rules.Double),
			"a king goes on an ace":         boards[at("waste")+1].Board.Columns[3] == "AS KD",
			"Q♣ starts a foundation":        boards[last].Board.Foundations[1] == "QC" && boards[last-1].Board.Foundations[1] == "",
			"it goes by itself, or is told": strings.Contains(said(steps[last], "text"), "by itself") == (steps[last-1].move != "wf"),
		} {
			if !holds {
				t.Errorf("it is not so that %s", claim)
			}
		}
	})
}

func TestLessonAndItsOfferHaveAtMost90Words(t *testing.T) {
	say := func(id string) []string { return strings.Fields(words.T(context.Background(), id)) }
	around := slices.MaxFunc([][]string{say("script.lesson.start"), say("help.back"), say("rules.back"), say("waiting.back")},
		func(a, b []string) int { return len(a) - len(b) })
	around = slices.Concat(around, say("script.lesson.skip"), say("site.offer.title"), say("site.offer.text"), say("site.offer.play"), say("site.offer.learn"))
	around = slices.Concat(around, say("site.settings.print.label"), say("site.settings.print.normal"), say("site.settings.print.large"))
	for _, v := range rules.Variants() {
		var page strings.Builder
		err := Lesson(v).Render(context.Background(), &page)
		if err != nil {
			t.Fatal(err)
		}
		all := slices.Concat(around, wordsOnPhone(t, page.String()))
		if len(all) > 90 {
			t.Errorf("%s has %d words: %v", v, len(all), all)
		}
	}
}

// wordsOnPhone leaves out the cards, bare numbers, and what is for keyboards or screen readers. A text that repeats counts once.
func wordsOnPhone(t *testing.T, page string) []string {
	unread := regexp.MustCompile(`(^| )(unseen|by-key|card)( |$)`)
	reader := xml.NewDecoder(strings.NewReader(page))
	reader.Strict, reader.AutoClose, reader.Entity = false, xml.HTMLAutoClose, xml.HTMLEntity
	var texts []string
	for {
		token, err := reader.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "class" && unread.MatchString(a.Value) }) {
				_ = reader.Skip() // the next Token fails too
			}
		case xml.CharData:
			text := strings.TrimSpace(string(token))
			if strings.ContainsFunc(text, unicode.IsLetter) && !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return strings.Fields(strings.Join(texts, " "))
}

func said(step lessonStep, part string) string {
	return words.T(context.Background(), "lesson.step."+step.name+"."+part)
}
