package audience_test

import (
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestClosingThePlayersLastPagePausesPractice(t *testing.T) {
	for name, c := range map[string]struct {
		kind   race.Kind
		script string
		leave  func(node)
		want   race.Reason
	}{
		"the only page":        {race.Practice, "ada ready", func(n node) { n.open("ada", new(page)).detach() }, race.Away},
		"while someone looks":  {race.Practice, "ada ready", func(n node) { n.open("bo", new(page)); n.open("ada", new(page)).detach() }, race.Away},
		"a chosen pause stays": {race.Practice, "ada ready, ada pause", func(n node) { n.open("ada", new(page)).detach() }, race.Chose},
		"one tab of two":       {race.Practice, "ada ready", func(n node) { n.open("ada", new(page)); n.open("ada", new(page)).detach() }, ""},
		"a tab on each node":   {race.Practice, "ada ready", func(n node) { n.other().open("ada", new(page)); n.open("ada", new(page)).detach() }, ""},
		"a program":            {race.Practice, "ada ready", func(n node) { n.open("ada", nil).detach() }, ""},
		"a spectator's page":   {race.Practice, "ada ready", func(n node) { n.open("bo", new(page)).detach() }, ""},
		"before the deal":      {race.Practice, "", func(n node) { n.open("ada", new(page)).detach() }, ""},
		"a race":               {race.Race, "bo join, ada ready, bo ready", func(n node) { n.open("ada", new(page)).detach() }, ""},
		"a daily":              {race.Daily, "ada ready", func(n node) { n.open("ada", new(page)).detach() }, ""},
		"both tabs, on two nodes": {race.Practice, "ada ready", func(n node) {
			here, there := n.open("ada", new(page)), n.other().open("ada", new(page))
			there.detach()
			here.detach()
		}, race.Away},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t, c.kind, c.script)
			c.leave(n)
			testkit.Want(t, "the pause", n.Room(code).PausedFor, c.want)
		})
	}
}

func TestEveryoneIsToldOfAPauseAndItsEnd(t *testing.T) {
	n := start(t, race.Practice, "ada ready")
	ada, watcher := n.open("ada", nil).drained(), n.open("", nil).drained()
	testkit.Must(t, ada.ask(protocol.Request{Type: protocol.Pause, Away: true}))
	paused := watcher.Await("room")
	testkit.Want(t, "why", paused.Paused, "away")
	testkit.Want(t, "since", paused.PausedAt, n.Lease.Now())
	testkit.WantError(t, watcher.ask(protocol.Request{Type: protocol.Resume}), "no seat")

	n.Clock.Advance(2 * time.Second)
	ada.firstMove()
	resumed := watcher.Await("room")
	testkit.Want(t, "still paused", resumed.Paused != "" || resumed.PausedAt != 0, false)
	testkit.Want(t, "the start", resumed.StartsAt, paused.StartsAt+2000)
}

// The log does not say which sockets were pages, so a dead node's are like programs.
func TestNodesDeathLeavesPracticeRunningAndAPauseStanding(t *testing.T) {
	for script, want := range map[string]race.Reason{"ada ready": "", "ada ready, ada hide": race.Away} {
		t.Run(script, func(t *testing.T) {
			n := start(t, race.Practice, script)
			dying := n.other()
			dying.open("ada", new(page))
			testkit.Want(t, "connected", n.Room(code).Seats[0].Connected, true)
			dying.Stop()
			n.PassUntil(time.Second, "the seat is disconnected", func() bool { return !n.Room(code).Seats[0].Connected })
			testkit.Want(t, "the pause", n.Room(code).PausedFor, want)
		})
	}
}

func TestOnlyPagesAreToldHowLongASeatIsKept(t *testing.T) {
	for kind, want := range map[race.Kind]time.Duration{race.Race: race.AwayLimit, race.Practice: 0, race.Daily: 0} {
		t.Run(string(kind), func(t *testing.T) {
			n := start(t, kind, "ada start")
			testkit.Want(t, "a page", n.open("ada", new(page)).Await("room").AwayLimit, want.Milliseconds())
			testkit.Want(t, "a program", n.open("ada", nil).Await("room").AwayLimit, 0)
		})
	}
}
