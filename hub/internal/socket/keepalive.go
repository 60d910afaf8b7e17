package socket

import (
	"context"
	"time"
)

// keepAlive pings a client that has been quiet, and drops one that stays silent.
func (c *Conn) keepAlive() (stop func()) {
	c.lastHeard.Store(time.Now().UnixNano())
	var timer *time.Timer
	c.mu.Lock()
	defer c.mu.Unlock()
	timer = time.AfterFunc(pingAfter, func() {
		c.checkAlive()
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.closed {
			timer.Reset(pingAfter - c.silence())
		}
	})
	return func() { timer.Stop() }
}

func (c *Conn) silence() time.Duration { return time.Since(time.Unix(0, c.lastHeard.Load())) }

func (c *Conn) checkAlive() {
	if c.silence() < pingAfter {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), silenceLimit-c.silence())
	defer cancel()
	if c.ws.Ping(ctx) == nil {
		c.lastHeard.Store(time.Now().UnixNano())
		return
	}
	// A ping that fails early could not be written: the client is not reading.
	if c.silence() >= silenceLimit || ctx.Err() == nil {
		_ = c.raw.Close()
	}
}
