// Package background runs the work that nobody waits for: on demand or at a
// time, in goroutines that all of it shares.
package background

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// RetryAfter is how long work waits after the store has failed it.
const RetryAfter = time.Second

// Runner runs a node's tasks. It is safe for concurrent use.
type Runner struct {
	// Now is the time that all nodes share, in Unix milliseconds.
	Now func() int64

	clock   clockwork.Clock
	timeout time.Duration

	mu          sync.Mutex
	ctx         context.Context // ends at Close
	cancel      context.CancelFunc
	workers     *Workers[func()]
	stopWorkers func()
}

// NewRunner makes a Runner whose timers go by clock, and whose operations on
// the store may take as long as timeout.
func NewRunner(clock clockwork.Clock, now func() int64, timeout time.Duration) *Runner {
	r := &Runner{Now: now, clock: clock, timeout: timeout, workers: NewWorkers(func(work func()) { work() })}
	r.stopWorkers = sync.OnceFunc(r.workers.Stop)
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// NewLocalRunner is NewRunner by this machine's own clock, for a store.
func NewLocalRunner(timeout time.Duration) *Runner {
	return NewRunner(clockwork.NewRealClock(), func() int64 { return time.Now().UnixMilli() }, timeout)
}

// Context ends when the Runner closes.
func (r *Runner) Context() context.Context { return r.ctx }

// In is the time after a wait from now.
func (r *Runner) In(wait time.Duration) int64 { return r.Now() + wait.Milliseconds() }

// Apart is how far a time is from now, either way: for a short wait, which a clock that is set back must not prolong.
func (r *Runner) Apart(at int64) time.Duration {
	return (time.Duration(r.Now()-at) * time.Millisecond).Abs()
}

// Bound gives the context for one operation on the store.
func (r *Runner) Bound(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, r.timeout)
}

// Close cancels the tasks that are running, and waits for them. None runs again.
func (r *Runner) Close() {
	r.mu.Lock()
	r.cancel()
	r.mu.Unlock()
	r.stopWorkers()
}

// Go does work in the background, unless the Runner is closed.
func (r *Runner) Go(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() == nil {
		r.workers.Start(work)
	}
}
