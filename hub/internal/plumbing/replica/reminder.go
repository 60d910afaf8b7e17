package replica

import (
	"context"
	"time"
)

const (
	reminderTerm   = 30 * time.Second
	reminderMargin = 2 * checkEvery
)

// reminder is a log's place on the schedule, which it keeps until it is over and
// published. A node that holds the log keeps putting its time off; if that node
// dies, another's sweep finds it. So deadlines come, and consequences follow,
// with nobody connected. It belongs to the replica's lock.
type reminder struct {
	log *log
	id  string
	// at is the time that this node last wrote, after so many of the log's resets.
	at     int64
	resets int
}

// keep comes before each append, so that a crash after it is noticed.
func (r *reminder) keep(ctx context.Context) error {
	runner := r.log.config.Runner
	if r.log.machine.Over() || (r.at > runner.In(reminderMargin) && r.resets == r.log.resets) {
		return nil
	}
	at := runner.In(reminderTerm)
	err := r.log.config.Schedule.Add(ctx, r.id, at)
	if err == nil {
		r.at, r.resets = at, r.log.resets
	}
	return err
}

// parkUntil is the deadline of a machine that needs nothing before it, if that
// is later than the reminder.
func (r *reminder) parkUntil() (deadline int64, ok bool) {
	if !r.log.exists() || r.log.machine.Attended() {
		return 0, false
	}
	deadline, ok = r.log.machine.Deadline()
	return deadline, ok && deadline > r.at
}

// unpark is keep, for a log that another node may have parked.
func (r *reminder) unpark(ctx context.Context) error {
	if _, parkable := r.parkUntil(); parkable {
		r.at = 0
	}
	return r.keep(ctx)
}

// park leaves a log that nobody attends alone until its next deadline.
func (r *reminder) park(ctx context.Context) error {
	deadline, parkable := r.parkUntil()
	if !parkable {
		return nil
	}
	parkedAt := r.log.head
	r.at = 0
	if err := r.log.config.Schedule.Add(ctx, r.id, deadline); err != nil {
		return err
	}
	if err := r.log.catchUp(ctx); err == nil && r.log.head == parkedAt {
		return nil
	}
	return r.keep(ctx) // someone came just then
}
