package broadcast

import (
	"sync"
	"time"
)

// maxCrowdRest bounds the lag that a crowd's pacing adds.
const maxCrowdRest = 50 * time.Millisecond

// crowd writes for many sessions in the background, so that whoever sends to
// them all waits for no system call. It goes round them in one goroutine, and
// then rests for as long as that took: however fast messages come, it leaves
// CPU for others, and its sessions skip to the newest. The zero value is ready
// to use, and has a goroutine only while it is busy.
type crowd struct {
	mu      sync.Mutex
	line    []*Session
	working bool
}

// setCrowd leaves the session's writes to a crowd, or with nil to each sender
// again. Its messages keep their order.
func (s *Session) setCrowd(c *crowd) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.crowd = c
}

func (c *crowd) add(s *Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.line = append(c.line, s)
	if !c.working {
		c.working = true
		go c.work()
	}
}

func (c *crowd) work() {
	for {
		start := time.Now()
		round := c.take()
		if len(round) == 0 {
			return
		}
		for _, s := range round {
			s.mu.Lock()
			s.inLine = false
			if !s.writing {
				s.flush(mayRender)
			}
			s.mu.Unlock()
		}
		time.Sleep(min(time.Since(start), maxCrowdRest))
	}
}

// take empties the line. Once that gives nothing, the goroutine must end.
func (c *crowd) take() (round []*Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	round, c.line = c.line, nil
	c.working = len(round) > 0
	return round
}
