// Package retention deletes rooms once they have been over for long enough.
package retention

import (
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/model"
)

// cancelledStay is how long a room that never started is kept after it was made.
const cancelledStay = 24 * time.Hour

// Retention is safe for concurrent use.
type Retention struct {
	// cancelled has rooms by when they go, and finished by when their period began.
	cancelled, finished schedule.Schedule
}

// New keeps finished rooms for a period, or for ever if that is 0.
func New(s store.Store, rs *rooms.Rooms, sweeper *schedule.Sweeper, period time.Duration) *Retention {
	r := &Retention{schedule.Schedule{Store: s, Name: "trash", Stay: cancelledStay}, schedule.Schedule{Store: s, Name: "finished", Delay: period, Stay: period}}
	deleteRoom := func(ctx context.Context, code string) (int64, error) {
		if room, err := rs.Snapshot(ctx, code); err == nil && room.Phase == model.Finished && room.OpensAt() != 0 { // after a clock was set back
			return room.OpensAt() + period.Milliseconds(), nil
		}
		return schedule.Done, rs.Delete(ctx, code)
	}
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
	return r.finished.Add(ctx, room.Code, max(room.OverAt, room.PublicAt))
}
