package audience_test

import (
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestClosingThePlayersLastPagePausesPractice(t *testing.T) {
	for name, c := range map[string]struct {
		kind   model.Kind
		script string
		leave  func(node)
		want   model.Reason
	}{
		"the only page":        {model.Practice, "ada ready", func(n node) { n.open("ada", new(page)).detach() }, model.Away},
		"while someone looks":  {model.Practice, "ada ready", func(n node) { n.open("bo", new(page)); n.open("ada", new(page)).detach() }, model.Away},
		"a chosen pause stays": {model.Practice, "ada ready, ada pause", func(n node) { n.open("ada", new(page)).detach() }, model.Chose},
		"one tab of two":       {model.Practice, "ada ready", func(n node) { n.open("ada", new(page)); n.open("ada", new(page)).detach() }, ""},
		"a tab on each node":   {model.Practice, "ada ready", func(n node) { n.other().open("ada", new(page)); n.open("ada", new(page)).detach() }, ""},
		"a program":            {model.Practice, "ada ready", func(n node) { n.open("ada", nil).detach() }, ""},
		"a spectator's page":   {model.Practice, "ada ready", func(n node) { n.open("bo", new(page)).detach() }, ""},
		"before the deal":      {model.Practice, "", func(n node) { n.open("ada", new(page)).detach() }, ""},
		"a race":               {model.Race, "bo join, ada ready, bo ready", func(n node) { n.open("ada", new(page)).detach() }, ""},
		"a daily":              {model.Daily, "ada ready", func(n node) { n.open("ada", new(page)).detach() }, ""},
		"both tabs, on two nodes": {model.Practice, "ada ready", func(n node) {
			here, there := n.open("ada", new(page)), n.other().open("ada", new(page))
			there.detach()
			here.detach()
		}, model.Away},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t, c.kind, c.script)
			c.leave(n)
			testkit.Want(t, "the pause", n.Room(code).Paused, c.want)
		})
	}
}

func TestEveryoneIsToldOfAPauseAndItsEnd(t *testing.T) {
	n := start(t, model.Practice, "ada ready")
	ada, watcher := n.open("ada", nil).drained(), n.open("", nil).drained()
	n.Play(code, "ada hide")
	paused := watcher.Await("room")
	testkit.Want(t, "why", paused.Paused, "away")
	testkit.Want(t, "since", paused.PausedAt, n.Lease.Now())
	testkit.WantError(t, n.Rooms.Do(t.Context(), code, racetest.Step("bo resume", 0)), "no seat")

	n.Clock.Advance(2 * time.Second)
	ada.firstMove()
	resumed := watcher.Await("room")
	testkit.Want(t, "still paused", resumed.Paused != "" || resumed.PausedAt != 0, false)
	testkit.Want(t, "the start", resumed.StartsAt, paused.StartsAt+2000)
}

// The log does not say which sockets were pages, so a dead node's are like programs.
func TestNodesDeathLeavesPracticeRunningAndAPauseStanding(t *testing.T) {
	for script, want := range map[string]model.Reason{"ada ready": "", "ada ready, ada hide": model.Away} {
		t.Run(script, func(t *testing.T) {
			n := start(t, model.Practice, script)
			dying := n.other()
			dying.open("ada", new(page))
			testkit.Want(t, "connected", n.Room(code).Seats[0].Connected, true)
			dying.Stop()
			n.PassUntil(time.Second, "the seat is disconnected", func() bool { return !n.Room(code).Seats[0].Connected })
			testkit.Want(t, "the pause", n.Room(code).Paused, want)
		})
	}
}

func TestOnlyPagesAreToldHowLongASeatIsKept(t *testing.T) {
	for kind, want := range map[model.Kind]time.Duration{model.Race: race.AwayLimit, model.Practice: 0, model.Daily: 0} {
		t.Run(string(kind), func(t *testing.T) {
			n := start(t, kind, "ada start")
			testkit.Want(t, "a page", n.open("ada", new(page)).Await("room").AwayLimit, want.Milliseconds())
			testkit.Want(t, "a program", n.open("ada", nil).Await("room").AwayLimit, 0)
		})
	}
}
