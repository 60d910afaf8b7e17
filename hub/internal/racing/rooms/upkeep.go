package live

import (
	"context"
	"errors"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// checkEvery is how often a quiet room compares heads with its log: the
	// last notice, when lost, leaves no gap to show that.
	checkEvery = 5 * time.Second
	retryAfter = time.Second
	linger     = 10 * time.Second
)

// upkeep is the state of a room's background work.
type upkeep struct {
	unwatch     func()
	timer       clockwork.Timer
	timerAt     int64 // 0 if the timer is not set
	checkedAt   int64 // when head was last known to be the log's
	agendaUntil int64 // when the agenda calls for this room, as far as this node wrote it
	unfollowed  bool  // Follow has yet to succeed for the current state
	forgotten   bool
}

// schedule keeps the timer set for the room's next need.
func (r *room) schedule(outcome error) {
	if r.forgotten || (!r.state.Exists() && !r.tended.Load()) {
		return
	}
	if !r.tended.Swap(true) {
		r.unwatch = r.rooms.Store.Watch(r.log, func(notice store.Notice) { r.call(&notice) })
	}
	now := r.rooms.Lease.Now()
	at := min(max(r.checkedAt+checkEvery.Milliseconds(), now), r.recountAt())
	if deadline, ok := r.state.Deadline(r.rooms.Lease.ReachableSince()); ok {
		at = min(at, deadline)
	}
	if _, refused := refusal.Of(outcome); outcome != nil && !refused {
		at = now + retryAfter.Milliseconds()
		// An append that failed may have been stored. The agenda sees to a room that is over.
		r.unfollowed = r.unfollowed || !r.state.Over()
	}
	if r.timerAt != 0 && r.timerAt <= at {
		return
	}
	r.stopTimer()
	r.timerAt = at
	if at > now {
		r.timer = r.rooms.Clock.AfterFunc(time.Duration(at-now)*time.Millisecond, func() { r.call(nil) })
	}
	if at <= r.rooms.Lease.Now() { // read again: the clock may have jumped
		r.call(nil)
	}
}

func (r *room) stopTimer() {
	if r.timer != nil {
		r.timer.Stop()
	}
}

// call has the room tended soon. It never blocks.
func (r *room) call(notice *store.Notice) {
	if r.inbox.put(notice) {
		r.rooms.spawn(r.work)
	}
}

func (r *room) work() {
	for {
		mail, ok := r.inbox.take()
		if !ok || r.rooms.ctx.Err() != nil {
			return
		}
		tended := false
		err := r.inTurn(r.rooms.ctx, func(ctx context.Context) error {
			tended = true
			return r.tend(ctx, mail)
		})
		if !tended {
			r.inbox.put(&store.Notice{}) // its turn never came, and the mail is lost
		}
		if errors.Is(err, store.ErrDamaged) {
			r.rooms.Log.Error("a room cannot be read", "error", err)
		}
	}
}

// tend does all that the room needs and nobody has asked for.
func (r *room) tend(ctx context.Context, m mail) error {
	if r.forgotten {
		return nil
	}
	r.timerAt = 0
	if r.rooms.unused(r) {
		defer r.leaveMemory(ctx)
	}
	if m.note {
		r.refreshedAt = 0
	}
	if err := r.readMail(ctx, m); err != nil || !r.state.Exists() {
		return err
	}
	if err := r.advance(ctx); err != nil {
		return err
	}
	if err := r.tendSurroundings(ctx); err != nil {
		return err
	}
	r.showWhatIsNewlyVisible() // a daily's day may have closed
	if !r.state.Over() {
		if err := r.keepOnAgenda(ctx); err != nil {
			return err
		}
	}
	return r.follow(ctx)
}

// readMail applies the entries that follow on, and reads the log if that is
// not enough. Notices are a hint; the log is the truth.
func (r *room) readMail(ctx context.Context, m mail) error {
	for _, entry := range m.entries {
		switch {
		case entry.Head.Len < r.head.Len || entry.Head == r.head:
		case r.state.Exists() && r.head.After(entry.Data) == entry.Head:
			if _, err := r.apply(ctx, entry); err != nil {
				return err
			}
		default:
			m.gap = true
		}
	}
	if m.gap {
		r.checkedAt = 0
	}
	if r.rooms.Lease.Now()-r.checkedAt < checkEvery.Milliseconds() {
		return nil
	}
	return r.catchUp(ctx)
}

// leaveMemory hands the room over to the agenda.
func (r *room) leaveMemory(ctx context.Context) {
	// If this fails, the agenda calls sooner than it need.
	_ = r.park(ctx)
	if r.forgotten = r.rooms.forget(r); r.forgotten {
		r.stopTimer()
		r.unwatch()
	}
}
