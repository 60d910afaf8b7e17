// Package packing makes finished rooms small, once their players have left.
package packing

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

// lookEvery is how long after its finish a room is looked at, and how often until it is packed.
const lookEvery = time.Minute

// Packer is safe for concurrent use.
type Packer struct {
	store   store.Store
	rooms   *rooms.Rooms
	now     func() int64
	waiting schedule.Schedule
}

// New makes a Packer. now is the shared time.
func New(s store.Store, rs *rooms.Rooms, sweeper *schedule.Sweeper, now func() int64) *Packer {
	p := &Packer{s, rs, now, schedule.Schedule{Store: s, Name: "packing"}}
	sweeper.Add(p.waiting, p.pack)
	return p
}

// RaceFinished is a subscriber.
func (p *Packer) RaceFinished(ctx context.Context, room *model.Room) error {
	return p.waiting.Add(ctx, room.Code, room.OverAt+lookEvery.Milliseconds())
}

func (p *Packer) later() int64 { return p.now() + lookEvery.Milliseconds() }

// pack waits for players to leave, since their departures are entries too.
func (p *Packer) pack(ctx context.Context, code string) (again int64, err error) {
	var over, attended bool
	err = p.rooms.Read(ctx, code, func(r *race.Room) error {
		over, attended = r.Phase.Over(), r.Attended()
		return nil
	})
	switch {
	case errors.Is(err, rooms.ErrNoRoom):
		return schedule.Done, nil
	case err != nil || !over: // a failover has undone its finish, and the next brings it back
		return schedule.Done, err
	case attended:
		return p.later(), nil
	}
	if err = p.store.PackLog(ctx, rooms.LogPrefix+code); errors.Is(err, store.ErrConflict) {
		return p.later(), nil
	}
	return schedule.Done, err
}
