package socket

import (
	"context"
	"time"
)

// silenceLimit is how long a client may stay silent. It is pinged after a
// third of that.
const silenceLimit = 45 * time.Second

func (c *Conn) pingAfter() time.Duration { return c.patience / 3 }

// keepAlive pings a client that has been quiet, and drops one that stays silent.
func (c *Conn) keepAlive() (stop func()) {
	c.lastHeard.Store(time.Now().UnixNano())
	var timer *time.Timer
	c.mu.Lock()
	defer c.mu.Unlock()
	timer = time.AfterFunc(c.pingAfter(), func() {
		c.checkAlive()
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.closed {
			timer.Reset(c.pingAfter() - c.silence())
		}
	})
	return func() { timer.Stop() }
}

func (c *Conn) silence() time.Duration { return time.Since(time.Unix(0, c.lastHeard.Load())) }

func (c *Conn) checkAlive() {
	if c.silence() < c.pingAfter() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.patience-c.silence())
	defer cancel()
	if c.ws.Ping(ctx) == nil {
		c.lastHeard.Store(time.Now().UnixNano())
		return
	}
	// A ping that fails early could not be written: the client is not reading.
	if c.silence() >= c.patience || ctx.Err() == nil {
		_ = c.link.Close()
	}
}
