package socket

import (
	"sync"
	"time"
)

// maxCrowdRest bounds the lag that a crowd's pacing adds.
const maxCrowdRest = 50 * time.Millisecond

// Crowd writes for many sockets in the background, so that whoever sends to
// them all waits for no system call. It goes round them in one goroutine, and
// then rests for as long as that took: however fast messages come, it leaves
// CPU for others, and its sockets skip to the newest. The zero value is ready
// to use, and has a goroutine only while it is busy.
type Crowd struct {
	mu      sync.Mutex
	line    []*Conn
	working bool
}

// SetCrowd leaves the socket's writes to a crowd, or with nil to each sender
// again. Its messages keep their order.
func (c *Conn) SetCrowd(crowd *Crowd) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.crowd = crowd
}

func (crowd *Crowd) add(c *Conn) {
	crowd.mu.Lock()
	defer crowd.mu.Unlock()
	crowd.line = append(crowd.line, c)
	if !crowd.working {
		crowd.working = true
		go crowd.work()
	}
}

func (crowd *Crowd) work() {
	for {
		start := time.Now()
		round := crowd.take()
		if len(round) == 0 {
			return
		}
		for _, c := range round {
			c.mu.Lock()
			c.inLine = false
			c.flushLocked()
			c.mu.Unlock()
		}
		time.Sleep(min(time.Since(start), maxCrowdRest))
	}
}

// take empties the line. Once that gives nothing, the goroutine must end.
func (crowd *Crowd) take() (round []*Conn) {
	crowd.mu.Lock()
	defer crowd.mu.Unlock()
	round, crowd.line = crowd.line, nil
	crowd.working = len(round) > 0
	return round
}
