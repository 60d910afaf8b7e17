package recount_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/recount"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// parted is a store that says it has several masters.
type parted struct{ store.Store }

func (parted) Parts() int { return 2 }

// finish ends a game, and counts how often it is told, and told for the last time.
func finish(p *partstest.Parts, s store.Store) (told, final *atomic.Int64) {
	r, told, final := recount.New(s, p.Rooms, p.Runner, p.Sweeper), new(atomic.Int64), new(atomic.Int64)
	p.Rooms.OnFinished(r.RaceFinished)
	p.Rooms.OnFinished(func(_ context.Context, room *model.Room) error {
		if told.Add(1); r.Final(room) {
			final.Add(1)
		}
		return nil
	})
	p.Create("ROOM", model.Practice)
	p.Play("ROOM", "ada ready, ada stop")
	return told, final
}

func TestRaceIsToldThreeMoreTimesThoughItsReminderIsLost(t *testing.T) {
	p := partstest.New(t)
	told, final := finish(p, parted{p.Store})
	due := schedule.Schedule{Store: parted{p.Store}, Name: "recount"}
	testkit.Must(t, due.Remove(t.Context(), "ROOM"))
	p.Clock.Advance(20 * time.Second)
	testkit.Eventually(t, "it is on the schedule again", func() bool { return p.Store.Members(due.SetOf("ROOM")) != "" })
	for i, wait := range []time.Duration{10 * time.Second, 90 * time.Second, 8 * time.Minute} {
		testkit.Want(t, "told for the last time", final.Load(), 0)
		p.SweepAfter(wait)
		testkit.Want(t, "told", told.Load(), int64(2+i))
	}
	testkit.Want(t, "told for the last time", final.Load(), 1)
	testkit.Want(t, "left", p.Store.Holds("recount"), "")
}

func TestStoreWithOneMasterNeedsNoRecount(t *testing.T) {
	p := partstest.New(t)
	told, final := finish(p, p.Store)
	p.SweepAfter(time.Hour)
	testkit.Want(t, "told, and for the last time", [2]int64{told.Load(), final.Load()}, [2]int64{1, 1})
}
