package race_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

var timedPractice = racetest.Setup(model.Practice, func(s *race.Setup) { s.Options.TimeLimit = 60 })

func TestPausesCountInNoTime(t *testing.T) {
	for name, c := range map[string]struct {
		setup        race.Setup
		script, want string // the room, its moves' times and the time played
	}{
		"a resume":             {practice, "ada pause, wait 1h, ada resume, wait 2s, ada play d, wait 1s, ada stop", "finished ada*:stopped/chose [12000] 13000"},
		"a move resumes":       {practice, "ada pause, wait 1h, ada play d, wait 1s, ada play d", "racing ada*:playing [10000 11000] 0"},
		"a stop":               {practice, "ada pause, wait 1h, ada stop", "finished ada*:stopped/chose [] 10000"},
		"closed by the host":   {practice, "ada hide, wait 1h, close", "finished ada*:stopped/closed [] 10000"},
		"two pauses":           {practice, "ada hide, wait 1h, ada resume, wait 1s, ada pause, wait 1h, ada play d", "racing ada*:playing [11000] 0"},
		"away, then chosen":    {practice, "ada hide, wait 1h, ada pause, wait 1h, ada play d", "racing ada*:playing [10000] 0"},
		"the limit waits":      {timedPractice, "ada pause, wait 1h, ada resume, wait 49999ms", "racing ada*:playing [] 0"},
		"the limit comes":      {timedPractice, "ada pause, wait 1h, ada resume, wait 50s", "finished ada*:stopped/time [] 60000"},
		"a long break":         {practice, "ada play d, ada hide, wait 719h", "racing ada*:playing [10000] 0"},
		"abandoned":            {practice, "ada play d, wait 1s, ada hide, wait 720h", "finished ada*:stopped/idle [10000] 11000"},
		"abandoned with limit": {timedPractice, "ada pause, wait 720h", "finished ada*:stopped/idle [] 10000"},
	} {
		t.Run(name, func(t *testing.T) {
			table := racetest.New(t, c.setup, "ada ready, wait 10s,"+c.script)
			seat, summary := table.Room.Seats[0], table.Room.View(table.Now)
			testkit.Want(t, "the room", fmt.Sprint(outline(table.Room), " ", seat.Played.Millis, seat.EndedMilli), c.want)
			testkit.Want(t, "dealt at", summary.DealtAt, racetest.Start)
			testkit.Want(t, "paused although over", summary.PausedAt != 0 && summary.Phase.Over(), false)
		})
	}
}

func TestPauseThatComesLateStopsTheClockWhereItStood(t *testing.T) {
	for name, c := range map[string]struct {
		script        string
		reading, want int64
		why           model.Reason
	}{
		"a running clock":          {"wait 1m", 12_000, 12_000, model.Away},
		"a later pause":            {"wait 1m, ada hide, wait 1m", 12_000, 12_000, model.Away},
		"a chosen pause":           {"wait 1m, ada pause", 12_000, 12_000, model.Chose},
		"an earlier pause":         {"ada hide, wait 1m", 12_000, 10_000, model.Away},
		"before the last move":     {"wait 1m", -5, 10_000, model.Away},
		"a time that is yet to be": {"wait 1m", math.MaxInt64, 70_000, model.Away},
	} {
		t.Run(name, func(t *testing.T) {
			table := racetest.New(t, practice, "ada ready, wait 10s, ada play d,"+c.script)
			event, err := table.Room.As("ada").Pause(model.Away, &c.reading)
			testkit.Must(t, err)
			if event != nil {
				event.At = table.Now
				_, err = table.Room.Apply(event)
				testkit.Must(t, err)
			}
			view := table.Room.View(table.Now)
			testkit.Want(t, "the clock, and why it stands", fmt.Sprint(view.Played(), view.Paused), fmt.Sprint(c.want, c.why))
			event, err = table.Room.As("ada").Pause(model.Away, &c.reading)
			testkit.Want(t, "a repeat", fmt.Sprint(event, err), "<nil> <nil>")
		})
	}
}

func TestBreakCostsNoPoint(t *testing.T) {
	straight := racetest.New(t, practice, "ada ready, wait 1m, ada line 100, wait 1m, ada line all")
	broken := racetest.New(t, practice, "ada ready, wait 1m, ada line 100, ada pause, wait 48h, ada resume, wait 1m, ada line all")
	testkit.Want(t, "the score", broken.Room.Seats[0].Score(), straight.Room.Seats[0].Score())
	testkit.Want(t, "the climb", fmt.Sprint(broken.Room.Seats[0].Climb), fmt.Sprint(straight.Room.Seats[0].Climb))
	testkit.Want(t, "the end, which dates the result", broken.Room.OverAt, broken.Now)
}

func TestChosenPauseOutlastsOneForBeingAway(t *testing.T) {
	for script, want := range map[string]struct {
		why     model.Reason
		entries int
	}{
		"ada pause, ada pause":  {model.Chose, 1},
		"ada hide, ada hide":    {model.Away, 1},
		"ada pause, ada hide":   {model.Chose, 1},
		"ada hide, ada pause":   {model.Chose, 2},
		"ada resume":            {"", 0},
		"ada pause, ada resume": {"", 2},
		"ada pause, ada arrive": {model.Chose, 2},
	} {
		table := racetest.New(t, practice, "ada ready")
		before := len(table.Log)
		testkit.Want(t, "the pause after "+script, table.Play(script).Room.PausedFor, want.why)
		testkit.Want(t, "entries for "+script, len(table.Log)-before, want.entries)
	}
}

func TestRefusedOrRepeatedMoveLeavesThePause(t *testing.T) {
	table := racetest.New(t, practice, "ada ready, ada play d, ada pause")
	testkit.WantError(t, table.Try("ada play 12"), "goes on")
	event, err := table.Room.As("ada").Move(1, "d", "")
	testkit.Want(t, "a repeat", fmt.Sprint(event, err), "<nil> <nil>")
	testkit.Want(t, "the pause", table.Room.PausedFor, model.Chose)
}

func TestOnlyOnesOwnRunningPracticePauses(t *testing.T) {
	for _, c := range []struct {
		setup        race.Setup
		script, step string
		code         refusal.Code
		text         string
	}{
		{pair, racing, "ada pause", refusal.Forbidden, "only a practice game"},
		{pair, "ada start, wait 3s", "ada hide", refusal.Forbidden, "only a practice game"},
		{daily, "ada ready", "ada pause", refusal.Forbidden, "only a practice game"},
		{practice, "ada ready", "bo pause", refusal.NotSeated, "no seat"},
		{practice, "ada ready, ada pause", "bo resume", refusal.NotSeated, "no seat"},
		{practice, "", "ada pause", refusal.NotRacing, "has not started"},
		{practice, "ada ready, ada stop", "ada pause", refusal.NotRacing, "the game is over"},
		{timedPractice, "ada ready, wait 1m", "ada pause", refusal.NotRacing, "the game is over"},
		{practice, "ada ready," + strings.Repeat("ada hide, ada resume,", 5000), "ada pause", refusal.Forbidden, "5000 times"},
	} {
		err := racetest.New(t, c.setup, c.script).Try(c.step)
		testkit.WantError(t, err, c.text)
		testkit.Want(t, c.text+" has the code "+string(c.code), refusal.Is(err, c.code), true)
	}
}
