package retention_test

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/retention"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func keep(p *partstest.Parts, period time.Duration) {
	r := retention.New(p.Store, p.Rooms, p.Sweeper, p.Lease.Now, period)
	p.Rooms.OnChanged(r.RoomChanged)
	p.Rooms.OnFinished(r.RaceFinished)
}

func TestRoomGoesWhenItsTimeIsUpAndLeavesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		kind          model.Kind
		script        string
		period, stays time.Duration // it stays from its making, ten minutes before the script
	}{
		"finished":                    {model.Practice, "ada ready, ada stop", time.Hour, 70 * time.Minute},
		"a daily, from its day's end": {model.Daily, "ada ready, ada stop", time.Hour, 150 * time.Minute},
		"cancelled":                   {model.Race, "close", time.Hour, 24 * time.Hour},
		"cancelled, with no period":   {model.Race, "close", 0, 24 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			p := partstest.New(t)
			keep(p, c.period)
			p.Create("ROOM", c.kind)
			p.Clock.Advance(10 * time.Minute)
			p.Play("ROOM", c.script)
			p.SweepAfter(c.stays - 10*time.Minute - time.Second)
			testkit.Want(t, "a second before", p.Store.Holds("room/"), "room/ROOM")
			p.SweepAfter(time.Second)
			testkit.Want(t, "stored", p.Store.Holds("room/")+p.Store.Members("trash")+p.Store.Members("finished"), "")
		})
	}
}

func TestRoomIsKeptForEverUntilAPeriodIsSet(t *testing.T) {
	p := partstest.New(t)
	keep(p, 0)
	p.Create("ROOM", model.Practice)
	p.Play("ROOM", "ada ready, ada stop")
	p.SweepAfter(48 * time.Hour)
	testkit.Want(t, "with no period", p.Store.Holds("room/"), "room/ROOM")
	beats := p.Lease.Beats()
	p.PassUntil(time.Second, "the time that it has run is stored", func() bool { return p.Lease.Beats() > beats+1 })
	restarted := p.Other()
	keep(restarted, time.Hour)
	restarted.SweepAfter(time.Second)
	testkit.Want(t, "with a period", p.Store.Holds("room/"), "")
}

func TestRoomWhoseFinishIsUndoneStaysWhileItIsPlayed(t *testing.T) {
	p := partstest.New(t)
	keep(p, time.Hour)
	p.Create("ROOM", model.Practice)
	p.Play("ROOM", "ada ready, ada stop")
	p.Store.CutLog("room/ROOM", 1)
	p.Play("ROOM", "ada play d")
	p.SweepAfter(time.Hour)
	testkit.Want(t, "stored", p.Store.Holds("room/"), "room/ROOM")
}
