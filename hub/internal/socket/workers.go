package socket

import (
	"sync"
	"sync/atomic"
)

// maxIdleWorkers is how many workers wait for more when their job is done.
const maxIdleWorkers = 128

// workers lends goroutines whose stacks have grown already. A goroutine keeps
// the deepest stack that it has needed, so a socket's own only ever reads,
// which takes half of what handling a message does.
type workers struct {
	jobs    chan func()
	idle    atomic.Int32
	running sync.WaitGroup
}

// start runs a job at once. A socket has at most one at a time, which bounds
// the number of workers.
func (w *workers) start(job func()) {
	select {
	case w.jobs <- job:
	default:
		w.running.Add(1)
		go w.work(job)
	}
}

func (w *workers) work(job func()) {
	defer w.running.Done()
	for ; job != nil; job = w.next() {
		job()
	}
}

// next waits for a job, or gives nil to a worker that is not needed.
func (w *workers) next() func() {
	defer w.idle.Add(-1)
	if w.idle.Add(1) > maxIdleWorkers {
		return nil
	}
	return <-w.jobs
}

// stop ends the workers. No job may start afterwards.
func (w *workers) stop() {
	close(w.jobs)
	w.running.Wait()
}

// Aside runs work that needs a deep stack on another goroutine than the one
// that will call Serve, and waits for it.
func (c *Conn) Aside(work func()) {
	done := make(chan struct{})
	c.workers.start(func() {
		defer close(done)
		work()
	})
	<-done
}
