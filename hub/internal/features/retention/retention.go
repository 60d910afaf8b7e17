// Package retention looks after rooms that are over: it makes them small, and in the end deletes them.
package retention

import (
	"context"
	"errors"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/model"
)

// cancelledStay is how long a room that never started is kept after it was made.
const cancelledStay = 24 * time.Hour

// packEvery is how long after its finish a room is looked at, and how often until it is packed.
const packEvery = time.Minute

// Retention is safe for concurrent use.
type Retention struct {
	store store.Store
	rooms *rooms.Rooms
	now   func() int64
	// cancelled has rooms by when they go, finished by when their period began, and unpacked by when they are looked at.
	cancelled, finished, unpacked schedule.Schedule
}

// New keeps finished rooms for a period, or for ever if that is 0. now is the shared time.
func New(s store.Store, rs *rooms.Rooms, sweeper *schedule.Sweeper, now func() int64, period time.Duration) *Retention {
	r := &Retention{
		store: s, rooms: rs, now: now,
		cancelled: schedule.Schedule{Store: s, Name: "trash", Stay: cancelledStay},
		finished:  schedule.Schedule{Store: s, Name: "finished", Delay: period, Stay: period},
		unpacked:  schedule.Schedule{Store: s, Name: "packing"},
	}
	deleteRoom := func(ctx context.Context, code string) (int64, error) {
		if room, err := rs.Snapshot(ctx, code); err == nil && room.Phase == model.Finished && room.OpensAt() != 0 { // after a clock was set back
			return room.OpensAt() + period.Milliseconds(), nil
		}
		return schedule.Done, rs.Delete(ctx, code)
	}
	sweeper.Add(r.unpacked, r.pack)
	sweeper.Add(r.cancelled, deleteRoom)
	if period > 0 {
		sweeper.Add(r.finished, deleteRoom)
	}
	return r
}

// RoomChanged is a subscriber.
func (r *Retention) RoomChanged(ctx context.Context, c rooms.Change) error {
	if c.Room.Phase != model.Cancelled {
		return nil
	}
	return r.cancelled.Add(ctx, c.Room.Code, c.Room.CreatedAt+cancelledStay.Milliseconds())
}

// RaceFinished is the last subscriber, so that no room goes before its results
// are counted. A daily room is the proof that its attempt is used, so its period
// begins when its day closes.
func (r *Retention) RaceFinished(ctx context.Context, room *model.Room) error {
	if err := r.unpacked.Add(ctx, room.Code, room.OverAt+packEvery.Milliseconds()); err != nil {
		return err
	}
	return r.finished.Add(ctx, room.Code, max(room.OverAt, room.PublicAt))
}

// pack waits for players to leave, since their departures are entries too. If a failover has
// undone the finish, the next brings the room back.
func (r *Retention) pack(ctx context.Context, code string) (again int64, err error) {
	var over, attended bool
	err = r.rooms.Read(ctx, code, func(room *race.Room) error {
		over, attended = room.Phase.Over(), room.Attended()
		return nil
	})
	if over && !attended {
		err = r.store.PackLog(ctx, rooms.LogPrefix+code)
	}
	switch {
	case errors.Is(err, rooms.ErrNoRoom):
		return schedule.Done, nil
	case (over && attended) || errors.Is(err, store.ErrConflict):
		return r.now() + packEvery.Milliseconds(), nil
	}
	return schedule.Done, err
}
