package background

import (
	"sync"
	"sync/atomic"
)

// maxIdle is how many goroutines wait for more work.
const maxIdle = 64

// Workers does each piece of work at once, in goroutines that it keeps: a new one would have to
// grow its stack every time. It is safe for concurrent use.
type Workers[T any] struct {
	do      func(T)
	next    chan T
	idle    atomic.Int32
	running sync.WaitGroup
}

// NewWorkers makes Workers that call do.
func NewWorkers[T any](do func(T)) *Workers[T] { return &Workers[T]{do: do, next: make(chan T)} }

// Start never waits. It is for the caller to bound how much is started.
func (w *Workers[T]) Start(work T) {
	select {
	case w.next <- work:
	default:
		w.running.Go(func() {
			for next, more := work, true; more; next, more = w.await() {
				w.do(next)
			}
		})
	}
}

// await reports false to a goroutine that is not needed.
func (w *Workers[T]) await() (work T, more bool) {
	defer w.idle.Add(-1)
	if w.idle.Add(1) <= maxIdle {
		work, more = <-w.next
	}
	return work, more
}

// Stop waits for the work that was started. It comes once, after the last Start.
func (w *Workers[T]) Stop() {
	close(w.next)
	w.running.Wait()
}
