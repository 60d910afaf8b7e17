// Package packing makes finished rooms small, once their players have left.
package packing

import (
	"context"
	"errors"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
)

// lookEvery is how long after its finish a room is looked at, and how often until it is packed.
const lookEvery = time.Minute

// Packer is safe for concurrent use.
type Packer struct {
	store   store.Store
	rooms   *rooms.Rooms
	lease   *lease.Lease
	waiting schedule.Schedule
}

// New makes a Packer, which also works through the rooms that finished in a store of format 1. finished names the set that has those.
func New(ctx context.Context, s store.Store, rs *rooms.Rooms, sweeper *schedule.Sweeper, l *lease.Lease, finished string) (*Packer, error) {
	p := &Packer{s, rs, l, schedule.Schedule{Store: s, Name: "packing"}}
	sweeper.Add(p.waiting, p.pack)
	sweeper.Add(schedule.Schedule{Store: s, Name: backlogSet}, p.queueBacklog)
	if s.Format() > 1 {
		return p, nil
	}
	return p, s.Add(ctx, backlogSet, store.Member{Name: finished, Score: l.Now()})
}

// RaceFinished is a subscriber.
func (p *Packer) RaceFinished(ctx context.Context, room *race.Summary) error {
	return p.waiting.Add(ctx, room.Code, room.OverAt+lookEvery.Milliseconds())
}

func (p *Packer) later() int64 { return p.lease.Now() + lookEvery.Milliseconds() }

// pack waits for players to leave, since their departures are entries too, and for nodes that cannot read a pack.
func (p *Packer) pack(ctx context.Context, code string) (again int64, err error) {
	if p.lease.OlderNodeRuns() {
		return p.later(), nil
	}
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
