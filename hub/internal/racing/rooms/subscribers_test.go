package rooms_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func subscribe(p *partstest.Parts) *diary {
	told := new(diary)
	p.Rooms.OnChanged(func(_ context.Context, c rooms.Change) error {
		told.note(outline(c.Before), ">", outline(c.Room))
		return nil
	})
	p.Rooms.OnFinished(func(context.Context, *model.Room) error {
		told.note("finished")
		return nil
	})
	return told
}

// results is a subscriber to finishes that writes to the store.
func results(p *partstest.Parts) {
	p.Rooms.OnFinished(func(ctx context.Context, room *model.Room) error {
		return p.Store.Add(ctx, "results", store.Member{Name: fmt.Sprint(room.Code, "@", room.OverAt)})
	})
}

var result = fmt.Sprint(code, "@", racetest.Start)

func TestSubscribersAreToldBeforeTheCallerIsAnswered(t *testing.T) {
	p := partstest.New(t)
	told := subscribe(p)
	p.Create(code, model.Race)
	testkit.Want(t, "at first", told.take(), "nil > waiting/1")
	do := func(step, want string) {
		t.Helper()
		testkit.Must(t, p.Rooms.Do(t.Context(), code, racetest.Step(step, 0)))
		testkit.Want(t, step, told.take(), want)
	}
	do("bo join", "waiting/1 > waiting/2")
	do("bo join", "")
	p.Play(code, "ada ready, bo ready")
	told.take()
	do("ada play d", "")
	do("ada stop", "racing/2 > racing/2")
	do("bo stop", "nil > finished/2, finished")
	testkit.Must(t, p.Rooms.Do(t.Context(), code, func(r *race.Room) (*race.Event, error) { return r.As("bo").AskRematch("NEXT") }))
	testkit.Want(t, "after the end", told.take(), "")
}

func TestCancelledRoomNeverFinishes(t *testing.T) {
	p := partstest.New(t)
	told := subscribe(p)
	p.Create(code, model.Race)
	p.Play(code, "close")
	testkit.Want(t, "told", told.take(), "nil > waiting/1, nil > cancelled/1")
	testkit.Want(t, "the agenda", p.Store.Members("agenda"), "")
}

func TestAnotherNodeBeginsWithNoBefore(t *testing.T) {
	one := partstest.New(t)
	two := one.Other()
	told := subscribe(two)
	one.Create(code, model.Race)
	two.Room(code)
	testkit.Want(t, "after a look", told.take(), "")
	two.Play(code, "bo join")
	testkit.Want(t, "after a change", told.take(), "nil > waiting/2")
}

func TestFailoverTakesBackWhatWasWritten(t *testing.T) {
	p := partstest.New(t)
	told := subscribe(p)
	p.Create(code, model.Race)
	p.Play(code, "bo join")
	told.take()
	p.Store.CutLog("room/"+code, 1)
	p.Room(code)
	var all string
	testkit.Eventually(t, "the subscribers are told", func() bool {
		all += told.take()
		return all != ""
	})
	testkit.Want(t, "told", all, "nil > waiting/1")
}

func TestAfterAFailureAllAreCalledAgainWithNoBefore(t *testing.T) {
	p := partstest.New(t)
	told, failures, done := subscribe(p), 3, atomic.Bool{}
	p.Rooms.OnChanged(func(_ context.Context, c rooms.Change) error {
		if len(c.Room.Seats) == 1 {
			return nil
		}
		if failures--; failures >= 0 {
			return partstest.ErrDown
		}
		done.Store(true)
		return nil
	})
	p.Create(code, model.Race)
	observe(p) // keeps the room in memory, however far the clock goes
	testkit.Must(t, p.Rooms.Do(t.Context(), code, racetest.Step("bo join", 0)))
	p.PassUntil(time.Second, "the subscriber succeeds", done.Load)
	testkit.Want(t, "the one before it", told.take(), "nil > waiting/1, waiting/1 > waiting/2"+strings.Repeat(", nil > waiting/2", 3))
}

func TestRoomStaysOnTheAgendaUntilItsFinishIsCounted(t *testing.T) {
	p := partstest.New(t)
	results(p)
	down := p.Store.Fail("results")
	p.Create(code, model.Practice)
	p.Play(code, "ada ready, ada stop")
	testkit.Want(t, "the agenda", p.Store.Members("agenda"), code)
	down.End()
	p.PassUntil(time.Second, "the agenda is empty", func() bool {
		p.SweepAfter(time.Second)
		return p.Store.Members("agenda") == ""
	})
	testkit.Want(t, "results", p.Store.Members("results"), result)
}

// Both nodes are told the same, so that a subscriber can count it once.
func TestAnotherNodeFinishesWhatACrashedOneBegan(t *testing.T) {
	one := partstest.New(t)
	two := one.Other()
	results(one)
	one.Rooms.OnFinished(func(context.Context, *model.Room) error { return partstest.ErrDown })
	results(two)
	told := subscribe(two)
	one.Create(code, model.Practice)
	one.Play(code, "ada ready, ada stop")
	one.Stop()
	two.SweepAfter(time.Minute)
	testkit.Want(t, "told", told.take(), "nil > finished/1, finished")
	testkit.Want(t, "results", two.Store.Members("results"), result)
	testkit.Want(t, "the agenda", two.Store.Members("agenda"), "")
}

func TestDeadlineComesWithNobodyLooking(t *testing.T) {
	one := partstest.New(t)
	two := one.Other()
	told := subscribe(two)
	one.Create(code, model.Race)
	one.Stop()
	two.SweepAfter(24 * time.Hour)
	first, _, _ := strings.Cut(told.take(), ",") // it may be told twice
	testkit.Want(t, "told", first, "nil > cancelled/1")
}

func TestMoveIsAnsweredWhileASubscriberBlocks(t *testing.T) {
	p := partstest.New(t)
	p.Rooms.OnChanged(func(ctx context.Context, room rooms.Change) error { return p.Store.Remove(ctx, "list", room.Room.Code) })
	p.Create(code, model.Race)
	p.Play(code, partstest.Racing)
	hung, stopped := p.Store.Hang("list"), make(chan error, 1)
	go func() { stopped <- p.Rooms.Do(t.Context(), code, racetest.Step("bo stop", 0)) }()
	testkit.Receive(t, hung.Met)
	testkit.Must(t, p.Rooms.Do(t.Context(), code, racetest.Step("ada play d", 0)))
	testkit.Want(t, "answers to the one who stopped", len(stopped), 0)
	hung.End()
	testkit.Must(t, testkit.Receive(t, stopped))
}
