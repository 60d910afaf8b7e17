package race_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

func TestOnlyAWholeGameFasterThanAPersonIsScripted(t *testing.T) {
	steadily := func(pace string) (script string) {
		for _, move := range racetest.WinLine {
			script += "wait " + pace + ", ada play " + move + ","
		}
		return strings.TrimSuffix(script, ",")
	}
	for script, want := range map[string]bool{
		"wait 59ms, ada line all":                               true,
		steadily("100ms"):                                       true,
		steadily("400ms"):                                       false,
		"wait 2s, ada line 4, wait 110s, ada line all":          false, // in one burst, after an outage
		"ada line 100, wait 5m, ada play d, ada stop":           true,  // waiting afterwards changes no result
		strings.Repeat("ada play d,", 30) + "wait 1m, ada stop": true,
		"ada line 19, ada stop":                                 false,
		"ada line 100":                                          false, // not judged before its end
	} {
		table := racetest.New(t, racetest.Setup(model.Practice), "ada ready,"+script)
		testkit.Want(t, script[:min(len(script), 50)], table.Room.View(table.Now).Seats[0].Scripted, want)
	}
}

func TestRaceIsRatedIfTwoPeoplePlayASecretDealUnaided(t *testing.T) {
	const racing = "bo join, ada ready, bo ready, wait 3s,"
	for _, c := range []struct {
		watch, seed, script string
		want                model.Unrated
	}{
		{model.WatchFair, "", racing + "bo leave, ada stop", ""},
		{model.WatchProgress, "", racing + "wait 1m, ada line all, bo stop", ""},
		{model.WatchOpen, "", "bo join", model.OpenBoards},
		{model.WatchFair, "1", "bo join", model.KnownDeal},
		{model.WatchFair, "", "bo join, ada give bo 2/0", model.Helped},
		{model.WatchFair, "", "bo join, ada give bo 0/1", model.Helped},
		{model.WatchFair, "", racing + "close", model.CalledOff},
		{model.WatchFair, "", "ada bot", model.Alone},
		{model.WatchFair, "", "bot-robo join", model.Alone},
		{model.WatchFair, "", racing + "ada line all, bo stop", model.Alone},
		{model.WatchFair, "", racing + "bo play " + strings.Repeat("d ", 66) + ", bo stop, wait 1m, ada line 60, ada stop", ""},
		{model.WatchFair, "", "bo join, ada ready, bo ready, bo leave, wait 3s, ada stop", model.Alone},
		{model.WatchFair, "", racing + "ada arrive, wait 3m, ada stop", model.Alone},
		{model.WatchFair, "", racing + "ada arrive, bo play d, wait 3m, ada stop", ""},
	} {
		table := racetest.New(t, racetest.Setup(model.Race, func(s *race.Setup) { s.Options.Watch, s.Options.Seed = c.watch, c.seed }), c.script)
		testkit.Want(t, fmt.Sprint(c), table.Room.View(table.Now).Unrated(), c.want)
	}
}

func TestGameThatIsTakenUpBeginsAfterItsOpeningAndIsNotScriptedByIt(t *testing.T) {
	table := racetest.New(t, racetest.Setup(model.Practice, func(s *race.Setup) {
		for _, text := range racetest.WinLine[:240] {
			m, _ := rules.ParseMove(text)
			s.Opening = append(s.Opening, m)
		}
	}), "ada ready")
	testkit.Want(t, "moves", table.Room.Seats[0].N(), 240)
	seat := table.Play("wait 15s, ada line all").Room.View(table.Now).Seats[0]
	testkit.Want(t, "the end", fmt.Sprint(seat.Status, " ", seat.Scripted), "won false")
}
