package socket

import (
	"sync"
	"sync/atomic"
)

// maxIdleWorkers is how many workers wait for more when their socket rests.
const maxIdleWorkers = 64

// workers pumps sockets in goroutines that it keeps, since a new one would
// have to grow its stack for every message.
type workers struct {
	next    chan *Conn
	idle    atomic.Int32
	running sync.WaitGroup
}

// start has a socket pumped at once. A socket has one worker at most, which
// bounds their number.
func (w *workers) start(c *Conn) {
	select {
	case w.next <- c:
	default:
		w.running.Go(func() { w.work(c) })
	}
}

func (w *workers) work(c *Conn) {
	for ; c != nil; c = w.await() {
		c.pump()
	}
}

// await gives nil to a worker that is not needed.
func (w *workers) await() *Conn {
	defer w.idle.Add(-1)
	if w.idle.Add(1) > maxIdleWorkers {
		return nil
	}
	return <-w.next
}

// stop ends the workers, once every socket has ended.
func (w *workers) stop() {
	close(w.next)
	w.running.Wait()
}
