package coach_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/coach"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// study looks at a game of racetest.WinSeed in which each move took a second. Its reserve begins with an ace
// of diamonds that fits column 3, and its first draw shows no card that fits.
func study(t *testing.T, moves string, given int) model.Notes {
	t.Helper()
	var run race.Run
	for i, text := range strings.Fields(moves) {
		m, err := rules.ParseMove(text)
		testkit.Must(t, err)
		run.Moves, run.Millis = append(run.Moves, m), append(run.Millis, int64(i+1)*1000)
	}
	notes, err := coach.Study(race.DealSeed(rules.Double, racetest.WinSeed), run, given)
	testkit.Must(t, err)
	return notes
}

func missed(notes model.Notes, from string) (all []string) {
	for _, m := range notes.Missed {
		if strings.HasPrefix(m.Move.String(), from) {
			all = append(all, fmt.Sprintf("%s %s at %d ×%d", m.Card, m.Move, m.First.N, m.Times))
		}
	}
	return all
}

func TestReserveCardIsPassedOverOnlyAfterThreeDraws(t *testing.T) {
	for moves, want := range map[string]string{"d d": "[]", "d d r3": "[]", "d d d u u u d": "[]", "d d d": "[AD r3 at 1 ×1]", "d u d d d d": "[AD r3 at 3 ×1]"} {
		testkit.Want(t, moves, fmt.Sprint(missed(study(t, moves, 0), "r")), want)
	}
	testkit.Want(t, "in moves that were given", len(study(t, "d d d d", 4).Missed), 0)
}

func TestWasteCardThatCouldGoHomeComesFirst(t *testing.T) {
	at := 0
	for racetest.WinLine[at] != "wf" {
		at++
	}
	opening := strings.Join(racetest.WinLine[:at], " ")
	first := study(t, opening+" d", 0).Missed[0]
	testkit.Want(t, "the miss", fmt.Sprint(first.Move, first.First, first.Home()), fmt.Sprintf("wf {%d %d000} true", at+1, at+1))
	for _, m := range study(t, opening+" wf", 0).Missed {
		testkit.Want(t, "a miss, though it was played", m.Home(), false)
	}
}

func TestPassesWithNoCardPlayedAreFruitless(t *testing.T) {
	// The first pass sends base cards home by itself. Later ones soon show nothing new.
	notes := study(t, strings.Repeat("d ", 300), 0)
	again := study(t, strings.Repeat("d ", 328), 0)
	testkit.Want(t, "some passes bore fruit", notes.Fruitless > 0 && notes.Fruitless < notes.Passes, true)
	testkit.Want(t, "one more pass", fmt.Sprint(again.Passes-notes.Passes, again.Fruitless-notes.Fruitless, again.FruitlessMilli-notes.FruitlessMilli), "1 1 28000")
	testkit.Want(t, "the reserve", fmt.Sprint(notes.Reserve, notes.Cleared), "13 <nil>")
}

func TestReserveIsClearedWhenItsLastCardLeaves(t *testing.T) {
	cleared := study(t, strings.Join(racetest.WinLine, " "), 0).Cleared
	testkit.Want(t, "cards a move before", study(t, strings.Join(racetest.WinLine[:cleared.N-1], " "), 0).Reserve > 0, true)
	testkit.Want(t, "cards then", study(t, strings.Join(racetest.WinLine[:cleared.N], " "), 0).Reserve, 0)
}

func TestCardsThatWereNotSeenChangeNoNote(t *testing.T) {
	for seed := range uint64(60) {
		random, variant := rand.New(rand.NewPCG(seed, 1)), rules.Variants()[seed%3]
		deck := rules.Shuffle(variant, fmt.Sprint(seed))
		start := rules.Deal(variant, deck)
		game, sight, run := rules.NewGame(start, true), racetest.FirstSight(start.Board()), race.Run{}
		for i := range 10 + random.IntN(80) {
			m := racetest.RandomMove(random, game.Legal())
			_, err := game.Play(m)
			testkit.Must(t, err)
			position := game.Position()
			sight, run.Moves, run.Millis = sight.With(position.Board()), append(run.Moves, m), append(run.Millis, int64(i))
		}
		notes, err := coach.Study(start, run, 0)
		testkit.Must(t, err)
		other, err := coach.Study(rules.Deal(variant, sight.Shuffled(deck)), run, 0)
		testkit.Must(t, err)
		testkit.Want(t, fmt.Sprint("the notes on seed ", seed), fmt.Sprint(other.Missed, other.Passes, other.Fruitless), fmt.Sprint(notes.Missed, notes.Passes, notes.Fruitless))
	}
}
