// Package background runs the work that nobody waits for: on demand or at a
// time, in goroutines that all of it shares.
package background

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	// RetryAfter is how long work waits after the store has failed it.
	RetryAfter = time.Second
	// maxIdle is how many goroutines wait for more work. A new one would have to grow its stack every time.
	maxIdle = 64
)

// Runner runs a node's tasks. It is safe for concurrent use.
type Runner struct {
	// Now is the time that all nodes share, in Unix milliseconds.
	Now func() int64

	clock   clockwork.Clock
	timeout time.Duration

	mu      sync.Mutex
	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	next    chan func() // for the goroutines that are idle
	idle    atomic.Int32
	running sync.WaitGroup
}

// NewRunner makes a Runner whose timers go by clock, and whose operations on
// the store may take as long as timeout.
func NewRunner(clock clockwork.Clock, now func() int64, timeout time.Duration) *Runner {
	r := &Runner{Now: now, clock: clock, timeout: timeout, next: make(chan func())}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// NewLocalRunner is NewRunner by this machine's own clock, for work that needs no shared time.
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
	if r.ctx.Err() == nil {
		r.cancel()
		close(r.next)
	}
	r.mu.Unlock()
	r.running.Wait()
}

// Go does work at once in the background, unless the Runner is closed. It is for the caller to bound how much is started.
func (r *Runner) Go(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() != nil {
		return
	}
	select {
	case r.next <- work:
	default:
		r.running.Go(func() {
			for next := work; next != nil; next = r.await() {
				next()
			}
		})
	}
}

// await gives nil to a goroutine that is not needed.
func (r *Runner) await() func() {
	defer r.idle.Add(-1)
	if r.idle.Add(1) > maxIdle {
		return nil
	}
	return <-r.next
}
