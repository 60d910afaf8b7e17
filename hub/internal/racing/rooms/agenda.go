package live

import (
	"context"
	"errors"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// The agenda is a sorted set of every room that is not yet over and followed,
// scored by when some node must look at it. A node that holds a room keeps
// pushing that time on; if the node dies, the others' sweep finds the room. So
// a race ends, and its result is counted, with nobody connected.
const (
	agendaSet = "agenda"
	// trashSet has the rooms that never started, scored by when they go.
	trashSet = "trash"

	agendaTerm   = 30 * time.Second
	agendaMargin = 2 * checkEvery
	damagedTerm  = time.Hour
	// cancelledStay is how long a room that never started is kept after it was made.
	cancelledStay = 24 * time.Hour

	sweepEvery = time.Second
	sweepBatch = 100
)

func (r *room) putOnAgenda(ctx context.Context, at int64) error {
	return r.rooms.Store.Add(ctx, agendaSet, store.Member{Name: r.code, Score: at})
}

// keepOnAgenda comes before each append, so that a crash after it is noticed.
func (r *room) keepOnAgenda(ctx context.Context) error {
	now := r.rooms.Lease.Now()
	if r.agendaUntil-now > agendaMargin.Milliseconds() {
		return nil
	}
	err := r.putOnAgenda(ctx, now+agendaTerm.Milliseconds())
	if err == nil {
		r.agendaUntil = now + agendaTerm.Milliseconds()
	}
	return err
}

// park leaves a room that nobody is in alone until its next deadline.
func (r *room) park(ctx context.Context) error {
	deadline, ok := r.state.Deadline(r.rooms.Lease.ReachableSince())
	if !ok || r.unfollowed || deadline <= r.agendaUntil || r.attended() {
		return nil
	}
	parkedAt := r.head
	r.agendaUntil = 0
	if err := r.putOnAgenda(ctx, deadline); err != nil {
		return err
	}
	if err := r.catchUp(ctx); err == nil && r.head == parkedAt {
		return nil
	}
	return r.keepOnAgenda(ctx) // someone came just then
}

// attended reports whether any node has a player's socket.
func (r *room) attended() bool {
	for _, seat := range r.state.Seats {
		if len(seat.Nodes) > 0 {
			return true
		}
	}
	return false
}

// follow writes what follows from the room's state, if that is still to do,
// and takes a room that is over off the agenda.
func (r *room) follow(ctx context.Context) error {
	if !r.unfollowed {
		return nil
	}
	err := r.rooms.Follow(ctx, r.scene())
	if err == nil && r.state.Phase == race.Cancelled {
		err = r.rooms.Store.Add(ctx, trashSet, store.Member{Name: r.code, Score: r.state.CreatedAt + cancelledStay.Milliseconds()})
	}
	if err == nil && r.state.Over() {
		err = r.rooms.Store.Remove(ctx, agendaSet, r.code)
	}
	r.unfollowed = err != nil
	return err
}

func (rs *Rooms) sweepForever(ticker clockwork.Ticker) {
	defer ticker.Stop()
	for {
		select {
		case <-ticker.Chan():
			// The lease reports an outage, and the next sweep tries again.
			_ = rs.Sweep(rs.ctx, agendaSet, rs.Lease.Now(), rs.lookIn)
			_ = rs.Sweep(rs.ctx, trashSet, rs.Lease.Now(), rs.discard)
			_ = rs.Sweep(rs.ctx, chatSet, rs.Lease.Now(), rs.discardChat)
		case <-rs.ctx.Done():
			return
		}
	}
}

// Sweep calls handle for each member of a set that scores until or less.
// handle must remove the member or move it on.
func (rs *Rooms) Sweep(ctx context.Context, set string, until int64, handle func(context.Context, string) error) error {
	for {
		members, err := rs.firstOf(ctx, set)
		if err != nil {
			return err
		}
		for _, member := range members {
			if member.Score > until {
				return nil
			}
			if err := rs.bounded(ctx, member.Name, handle); err != nil {
				return err
			}
		}
		if len(members) < sweepBatch {
			return nil
		}
	}
}

func (rs *Rooms) firstOf(ctx context.Context, set string) ([]store.Member, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return rs.Store.Range(ctx, set, 0, sweepBatch)
}

func (rs *Rooms) bounded(ctx context.Context, name string, handle func(context.Context, string) error) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return handle(ctx, name)
}

// lookIn does for a room what its last holder left undone.
func (rs *Rooms) lookIn(ctx context.Context, code string) error {
	err := rs.withCurrent(ctx, code, func(ctx context.Context, r *room) error {
		r.unfollowed, r.agendaUntil = true, 0
		if err := r.follow(ctx); err != nil || r.state.Over() {
			return err
		}
		return r.keepOnAgenda(ctx)
	})
	switch {
	case refusal.Is(err, refusal.NotFound):
		return rs.Store.Remove(ctx, agendaSet, code)
	case errors.Is(err, store.ErrDamaged):
		rs.Log.Error("a room cannot be read", "error", err)
		return rs.Store.Add(ctx, agendaSet, store.Member{Name: code, Score: rs.Lease.Now() + damagedTerm.Milliseconds()})
	}
	return err
}

func (rs *Rooms) discard(ctx context.Context, code string) error {
	if err := rs.Delete(ctx, code); err != nil {
		return err
	}
	return rs.Store.Remove(ctx, trashSet, code)
}

// Delete removes a room that is over.
func (rs *Rooms) Delete(ctx context.Context, code string) error {
	return rs.Store.DeleteLog(ctx, logName(code))
}
