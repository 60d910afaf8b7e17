// Package recount has a finished race told again, where the store has several masters. One
// of them can lose its last writes while the others keep theirs, and so a result that its room still has.
package recount

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/model"
)

// after has how long after its finish a race is told again. A master that is cut off goes on taking writes for a while.
var after = []time.Duration{30 * time.Second, 2 * time.Minute, 10 * time.Minute}

const (
	// repeatAfter is when a race is put on the schedule once more, since that write can be lost with the others.
	repeatAfter = 20 * time.Second
	// maxWaiting races wait for that. Any more go without.
	maxWaiting = 50_000
)

// Recount is safe for concurrent use.
type Recount struct {
	rooms  *rooms.Rooms
	runner *background.Runner
	due    schedule.Schedule
	repeat *background.Task

	mu      sync.Mutex
	waiting []store.Member // oldest first, by when they finished here
}

// New makes a node's Recount.
func New(s store.Store, rs *rooms.Rooms, runner *background.Runner, sweeper *schedule.Sweeper) *Recount {
	r := &Recount{rooms: rs, runner: runner, due: schedule.Schedule{Store: s, Name: "recount"}}
	r.repeat = runner.NewTask(r.addAgain)
	sweeper.Add(r.due, r.tellAgain)
	return r
}

// Final reports whether a finished race is being told for the last time.
func (r *Recount) Final(room *model.Room) bool { return r.next(room) == schedule.Done }

func (r *Recount) next(room *model.Room) int64 {
	for _, wait := range after {
		if r.due.Store.Parts() > 0 && r.runner.Apart(room.OverAt) < wait {
			return room.OverAt + wait.Milliseconds()
		}
	}
	return schedule.Done
}

// RaceFinished is a subscriber. It goes by when it is first told, as that can be long after the finish.
func (r *Recount) RaceFinished(ctx context.Context, room *model.Room) error {
	if r.due.Store.Parts() == 0 {
		return nil
	}
	if _, known, err := store.Score(ctx, r.due.Store, r.due.SetOf(room.Code), room.Code); known || err != nil {
		return err
	}
	r.mu.Lock()
	if len(r.waiting) < maxWaiting {
		r.waiting = append(r.waiting, store.Member{Name: room.Code, Score: r.runner.Now()})
	}
	r.mu.Unlock()
	r.repeat.WakeIn(repeatAfter)
	return r.due.Add(ctx, room.Code, r.runner.In(after[0]))
}

func (r *Recount) addAgain(ctx context.Context) {
	for {
		r.mu.Lock()
		waiting := r.waiting
		r.mu.Unlock()
		if len(waiting) == 0 {
			return
		} else if waited := r.runner.Apart(waiting[0].Score); waited < repeatAfter {
			r.repeat.WakeIn(repeatAfter - waited)
			return
		}
		adding, cancel := r.runner.Bound(ctx)
		err := r.due.AddIfMissing(adding, waiting[0].Name, r.runner.Now())
		cancel()
		if err != nil {
			r.repeat.WakeIn(background.RetryAfter)
			return
		}
		r.mu.Lock()
		r.waiting = r.waiting[1:]
		r.mu.Unlock()
	}
}

func (r *Recount) tellAgain(ctx context.Context, code string) (again int64, err error) {
	room, err := r.rooms.Snapshot(ctx, code)
	if errors.Is(err, rooms.ErrNoRoom) || (err == nil && room.Phase != model.Finished) { // and its next finish brings it back
		return schedule.Done, nil
	} else if err != nil {
		return 0, err
	}
	again = r.next(room.Room)
	return again, r.rooms.Republish(ctx, code)
}
