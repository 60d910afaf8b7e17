package live

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// room is one node's copy of a room.
type room struct {
	rooms *Rooms
	code  string
	log   string // its name in the store

	// These belong to Rooms.mu.
	holders    int
	releasedAt int64

	tended atomic.Bool // it watches its log, and its timer runs
	inbox  inbox

	// turn is a lock that can be waited for with a context. It guards the rest.
	turn  chan struct{}
	state *race.Room
	head  store.Head
	audience
	surroundings
	upkeep
}

func logName(code string) string { return "room/" + code }

func newRoom(rs *Rooms, code string) *room {
	return &room{rooms: rs, code: code, log: logName(code), turn: make(chan struct{}, 1), state: race.New(rs.Deal)}
}

// inTurn runs use alone, and then sets the timer for whatever comes next.
func (r *room) inTurn(ctx context.Context, use func(context.Context) error) error {
	ctx, cancel := r.rooms.withStoreTimeout(ctx)
	defer cancel()
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-r.turn }()
	err := use(ctx)
	r.schedule(err)
	return err
}

// now never runs behind the log, whatever this node's clock says.
func (r *room) now() int64 { return max(r.rooms.Lease.Now(), r.state.LastAt) }

func (r *room) scene() visibility.Scene {
	return visibility.Scene{Room: r.state, Now: r.now(), Players: r.players, Watching: r.watching}
}

// decide appends the event that a request calls for, after any that time does.
func (r *room) decide(ctx context.Context, request Decision) error {
	for {
		if err := r.advance(ctx); err != nil {
			return err
		}
		now := r.now()
		if r.state.Due(now, r.rooms.Lease.ReachableSince()) != nil {
			continue // a deadline came just now, and goes first
		}
		event, refused := request(r.state)
		if event == nil {
			// Without an append, nothing has shown that this copy is current.
			decidedAt := r.head
			if err := r.catchUp(ctx); err != nil {
				return err
			}
			if r.head == decidedAt {
				return refused
			}
			continue
		}
		event.At = now
		if stored, err := r.append(ctx, event); stored || err != nil {
			return err
		}
	}
}

// advance appends the events that nobody asks for: deadlines and presence.
func (r *room) advance(ctx context.Context) error {
	for {
		now := r.now()
		event := r.state.Due(now, r.rooms.Lease.ReachableSince())
		if event != nil {
			event.At = max(event.At, r.state.LastAt)
		} else if event = r.presenceChange(); event != nil {
			event.At = now
		} else {
			return nil
		}
		if _, err := r.append(ctx, event); err != nil {
			return err
		}
	}
}

// append stores an event and only then applies it. If another node came first,
// it catches up instead and reports false.
func (r *room) append(ctx context.Context, event *race.Event) (stored bool, err error) {
	data, err := event.Encode()
	if err != nil {
		return false, err
	}
	wasOver := r.state.Over()
	if !wasOver {
		if err := r.keepOnAgenda(ctx); err != nil {
			return false, err
		}
	}
	entry := store.Entry{Head: r.head.After(data), Data: data}
	r.inbox.expectEcho(entry.Head)
	switch err := r.rooms.Store.Append(ctx, r.log, r.head, data); {
	case errors.Is(err, store.ErrConflict):
		r.inbox.expectEcho(store.Head{})
		return false, r.catchUp(ctx)
	case err != nil:
		r.inbox.expectEcho(store.Head{})
		r.checkedAt = 0 // it may have been stored all the same
		return false, err
	}
	r.checkedAt = r.rooms.Lease.Now()
	change, err := r.apply(ctx, entry)
	if err == nil && change.Room && !wasOver {
		r.unfollowed = true
		// The event stands whatever happens here; the timer tries again.
		_ = r.follow(ctx)
	}
	return true, err
}

// catchUp applies what the log has gained, or starts afresh if it has diverged.
func (r *room) catchUp(ctx context.Context) error {
	entries, err := r.rooms.Store.Read(ctx, r.log, r.head)
	diverged := errors.Is(err, store.ErrDiverged)
	if diverged {
		entries, err = r.rooms.Store.Read(ctx, r.log, store.Head{})
	}
	if err != nil {
		return err
	}
	r.checkedAt = r.rooms.Lease.Now()
	r.unfollowed = r.unfollowed || diverged // a finish that is undone goes back on the lists
	if diverged || r.head.Len == 0 {
		return r.load(ctx, entries)
	}
	for _, entry := range entries {
		if _, err := r.apply(ctx, entry); err != nil {
			return err
		}
	}
	return nil
}

// load folds a whole log, and has any viewers begin again.
func (r *room) load(ctx context.Context, entries []store.Entry) error {
	r.state, r.head, r.agendaUntil = race.New(r.rooms.Deal), store.Head{}, 0
	for _, entry := range entries {
		if _, err := r.fold(entry); err != nil {
			return err
		}
	}
	if !r.state.Exists() {
		r.dismissAll()
		return nil
	}
	err := r.refreshSurroundings(ctx)
	r.resetAll()
	return err
}

// apply folds one entry and tells the viewers.
func (r *room) apply(ctx context.Context, entry store.Entry) (race.Change, error) {
	change, err := r.fold(entry)
	if err != nil {
		return change, err
	}
	if change.Room {
		r.meetNewPlayers(ctx)
	}
	r.announce(change)
	return change, nil
}

// fold fails the room, never the process, on a log that does not fold.
func (r *room) fold(entry store.Entry) (change race.Change, err error) {
	event, err := race.Decode(entry.Data)
	if err == nil {
		change, err = r.state.Apply(event)
	}
	if err != nil {
		r.state, r.head = race.New(r.rooms.Deal), store.Head{}
		r.dismissAll()
		return change, fmt.Errorf("%w: entry %d of room %s: %w", store.ErrDamaged, entry.Head.Len, r.code, err)
	}
	r.head = entry.Head
	return change, nil
}
