// Package rooms runs rooms on replicas, and tells those who follow them: the
// features that subscribe to every room, and one observer of each on this node.
package rooms

import (
	"context"
	"errors"
	"log/slog"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/replica"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// LogPrefix and its code make the name of a room's log.
const LogPrefix = "room/"

// ErrNoRoom refuses a code that has no log.
var ErrNoRoom = refusal.New(refusal.NotFound, "refusal.noRoom")

// Config is what Rooms works with.
type Config struct {
	Store   store.Store
	Runner  *background.Runner
	Sweeper *schedule.Sweeper
	Lease   *lease.Lease
	Log     *slog.Logger
	Deal    race.Dealer
}

// Rooms is safe for concurrent use, once all subscribers are added. It gives
// access to hidden cards, so no handler is given it.
type Rooms struct {
	Subscribers
	replicas *replica.Set[*machine]
}

// Decision is a request to a room, such as a method of race.Room. It may run
// more than once, and must not keep the room.
type Decision func(*race.Room) (*race.Event, error)

// New makes a node's Rooms.
func New(c Config) *Rooms {
	rs := new(Rooms)
	config := replica.Config{Store: c.Store, Runner: c.Runner, Log: c.Log, Prefix: LogPrefix, Schedule: schedule.Schedule{Store: c.Store, Name: "agenda"}}
	rs.replicas = replica.NewSet(config, c.Sweeper, func(string) *machine {
		return &machine{lease: c.Lease, deal: c.Deal, subscribers: &rs.Subscribers, state: race.New(c.Deal)}
	})
	return rs
}

// Create begins a room's log, unless it has begun.
func (rs *Rooms) Create(ctx context.Context, setup race.Setup) error {
	r := rs.replicas.Hold(setup.Code)
	defer r.Release()
	return r.Decide(ctx, func(m *machine, now int64) ([]byte, error) {
		if m.state.Exists() {
			return nil, nil
		}
		return m.encode(race.Create(setup), now)
	})
}

// Do appends the event that a request calls for.
func (rs *Rooms) Do(ctx context.Context, code string, request Decision) error {
	r := rs.replicas.Hold(code)
	defer r.Release()
	return decide(ctx, r, request)
}

func decide(ctx context.Context, r *replica.Replica[*machine], request Decision) error {
	return r.Decide(ctx, func(m *machine, now int64) ([]byte, error) {
		if !m.state.Exists() {
			return nil, ErrNoRoom
		}
		event, refused := request(m.state)
		if event == nil {
			return nil, refused
		}
		return m.encode(event, now)
	})
}

// Read shows a room unfiltered, as it is stored now. read must not keep it.
func (rs *Rooms) Read(ctx context.Context, code string, read func(*race.Room) error) error {
	return rs.read(ctx, code, func(m *machine, _ int64) error { return read(m.state) })
}

// Snapshot gives a room as it is stored now.
func (rs *Rooms) Snapshot(ctx context.Context, code string) (room *visibility.Snapshot, err error) {
	err = rs.read(ctx, code, func(m *machine, now int64) error {
		room = m.snapshot(now)
		return nil
	})
	return room, err
}

// Glance is Snapshot for one who goes through many rooms: it keeps none in memory.
func (rs *Rooms) Glance(ctx context.Context, code string) (room *visibility.Snapshot, err error) {
	err = rs.replicas.Glance(ctx, code, func(m *machine, now int64) error {
		if !m.state.Exists() {
			return ErrNoRoom
		}
		room = m.snapshot(now)
		return nil
	})
	return room, err
}

func (rs *Rooms) read(ctx context.Context, code string, read func(*machine, int64) error) error {
	r := rs.replicas.Hold(code)
	defer r.Release()
	return r.Read(ctx, func(m *machine, now int64) error {
		if !m.state.Exists() {
			return ErrNoRoom
		}
		return read(m, now)
	})
}

// Republish tells the subscribers of a room as it is stored now, as if they had never heard of it.
func (rs *Rooms) Republish(ctx context.Context, code string) error {
	_, err := rs.replicas.Revisit(ctx, code)
	return err
}

// Delete removes a room, after all that features keep about it. It spares one
// that is not over, as when a failover has undone its finish.
func (rs *Rooms) Delete(ctx context.Context, code string) error {
	spared := false
	err := rs.Read(ctx, code, func(r *race.Room) error {
		spared = !r.Phase.Over()
		return nil
	})
	if spared || (err != nil && !errors.Is(err, ErrNoRoom) && !errors.Is(err, store.ErrDamaged)) {
		return err
	}
	for _, subscriber := range rs.deleted {
		if err := subscriber(ctx, code); err != nil {
			return err
		}
	}
	return rs.replicas.Delete(ctx, code)
}

// Held is the number of rooms in memory.
func (rs *Rooms) Held() int { return rs.replicas.Len() }
