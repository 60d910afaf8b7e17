// Package live holds rooms in a node's memory while they are in use, and
// keeps them in step with their logs. No node owns a room: each decides
// against its own fold and appends with compare-and-set, catching up and
// deciding again when another came first.
package live

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// storeTimeout bounds one operation on a room, waiting for its turn included.
const storeTimeout = 4 * time.Second

// ErrNoRoom refuses a code that has no log.
var ErrNoRoom = refusal.New(refusal.NotFound, "there is no room with this code: it was mistyped, or the room has expired")

// Config is what Rooms works with.
type Config struct {
	Store store.Store
	Clock clockwork.Clock
	Lease *lease.Lease
	Log   *slog.Logger
	Deal  race.Dealer
	// Follow writes what follows from a room's state, such as its listing and
	// its results. It runs after each change but a move, and again until it has
	// succeeded on some node, so it must be idempotent.
	Follow func(context.Context, visibility.Scene) error
}

// Rooms is safe for concurrent use.
type Rooms struct {
	Config
	players account.Directory

	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu   sync.Mutex
	held map[string]*room
}

// Decision is a request to a room, such as a method of race.Room. It may run
// more than once, and must not keep the room.
type Decision func(*race.Room) (*race.Event, error)

// Open starts the sweep for rooms whose deadlines have come.
func Open(config Config) *Rooms {
	rs := &Rooms{Config: config, players: account.Directory{Store: config.Store}, held: map[string]*room{}}
	rs.ctx, rs.cancel = context.WithCancel(context.Background())
	ticker := rs.Clock.NewTicker(sweepEvery)
	rs.workers.Go(func() { rs.sweepForever(ticker) })
	return rs
}

// Close lets go of every room. Sessions must have ended.
func (rs *Rooms) Close() {
	rs.mu.Lock()
	rs.cancel()
	held := maps.Clone(rs.held)
	rs.mu.Unlock()
	rs.workers.Wait()
	for _, r := range held {
		r.turn <- struct{}{}
		r.stopTimer()
		r.forgotten = true
		<-r.turn
	}
}

// Create begins a room's log.
func (rs *Rooms) Create(ctx context.Context, setup race.Setup) error {
	return rs.with(ctx, setup.Code, func(ctx context.Context, r *room) error {
		return r.decide(ctx, func(state *race.Room) (*race.Event, error) {
			if state.Exists() {
				return nil, nil
			}
			return race.Create(setup), nil
		})
	})
}

// Do appends the event that a request calls for.
func (rs *Rooms) Do(ctx context.Context, code string, request Decision) error {
	return rs.withCurrent(ctx, code, func(ctx context.Context, r *room) error { return r.decide(ctx, request) })
}

// Look shows the room as it is stored now. look must not keep the scene.
func (rs *Rooms) Look(ctx context.Context, code string, look func(visibility.Scene) error) error {
	return rs.withCurrent(ctx, code, func(_ context.Context, r *room) error { return look(r.scene()) })
}

// withCurrent is with, for a room that exists and has caught up.
func (rs *Rooms) withCurrent(ctx context.Context, code string, use func(context.Context, *room) error) error {
	return rs.with(ctx, code, func(ctx context.Context, r *room) error {
		if err := r.catchUp(ctx); err != nil {
			return err
		}
		if !r.state.Exists() {
			return ErrNoRoom
		}
		if err := r.advance(ctx); err != nil {
			return err
		}
		return use(ctx, r)
	})
}

// with holds a room in memory and takes its turn.
func (rs *Rooms) with(ctx context.Context, code string, use func(context.Context, *room) error) error {
	r := rs.hold(code)
	defer rs.release(r)
	return r.inTurn(ctx, func(ctx context.Context) error { return use(ctx, r) })
}

func (rs *Rooms) hold(code string) *room {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.held[code]
	if r == nil {
		r = newRoom(rs, code)
		rs.held[code] = r
	}
	r.holders++
	return r
}

// release ends a hold. A room that was found lingers, and forgets itself later.
func (rs *Rooms) release(r *room) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r.releasedAt = rs.Lease.Now()
	if r.holders--; r.holders == 0 && !r.tended.Load() {
		delete(rs.held, r.code)
	}
}

// unused reports whether nobody has held r for a while.
func (rs *Rooms) unused(r *room) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return r.holders == 0 && rs.Lease.Now()-r.releasedAt >= linger.Milliseconds()
}

// forget drops r from memory, unless it is held again.
func (rs *Rooms) forget(r *room) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r.holders > 0 {
		return false
	}
	delete(rs.held, r.code)
	return true
}

// Held is the number of rooms in memory.
func (rs *Rooms) Held() int {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return len(rs.held)
}

// spawn runs work in the background, unless Close has begun.
func (rs *Rooms) spawn(work func()) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.ctx.Err() == nil {
		rs.workers.Go(work)
	}
}
