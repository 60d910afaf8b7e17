package socket

import (
	"cmp"
	"time"
)

// silenceLimit is how long a client may stay silent. It is pinged after each
// third of that.
const silenceLimit = 45 * time.Second

func (s *Server) pingAfter() time.Duration { return cmp.Or(s.silenceLimit, silenceLimit) / 3 }

func (c *Conn) startWatchdog() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchdog = time.AfterFunc(c.server.pingAfter(), func() {
		if !c.keepAlive() {
			c.cut()
		}
	})
}

// keepAlive pings a client that has been quiet. It reports false for one that
// has stayed silent, or has not answered a close frame.
func (c *Conn) keepAlive() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	silence, third := c.link.silence(), c.server.pingAfter()
	if c.closed || silence >= 3*third {
		return false
	}
	c.watchdog.Reset(third - silence%third)
	if silence >= third && len(c.waiting) == 0 {
		c.writeLocked(pingFrame, nil)
	}
	return true
}
