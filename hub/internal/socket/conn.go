// Package socket is the only importer of the websocket library, which is
// frozen under this path and continues as github.com/coder/websocket.
package socket

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"nhooyr.io/websocket"
)

// CloseCode tells a client whether to come back.
type CloseCode int

// After Restart and TryAgain a client reconnects; after Abuse it does not.
const (
	Abuse    CloseCode = 1008
	Restart  CloseCode = 1012
	TryAgain CloseCode = 1013
)

const (
	// MaxMessageBytes is the largest message that a client may send. A larger
	// one closes the socket with 1009.
	MaxMessageBytes = 8 << 10
	// outboxSize is how many messages may wait for a client. One more closes
	// the socket with TryAgain.
	outboxSize = 512

	pingAfter    = 15 * time.Second
	silenceLimit = 45 * time.Second
)

// Conn is one client's socket. Its methods are safe for concurrent use, and
// all but Serve return at once.
type Conn struct {
	ws        *websocket.Conn
	raw       net.Conn
	lastHeard atomic.Int64 // Unix nanoseconds
	helpers   sync.WaitGroup

	mu      sync.Mutex
	outbox  []outgoing
	writing bool // someone will empty the outbox
	closed  bool
}

type outgoing struct {
	key  int // 0 for a message that is never skipped
	text []byte
}

// Send queues a message. text must not change afterwards.
func (c *Conn) Send(text []byte) { c.SendNewest(0, text) }

// SendNewest is Send, and drops a message with the same key that still waits.
func (c *Conn) SendNewest(key int, text []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if key != 0 {
		c.outbox = slices.DeleteFunc(c.outbox, func(o outgoing) bool { return o.key == key })
	}
	if len(c.outbox) == outboxSize {
		c.closeLocked(TryAgain, "too slow to read")
	}
	if c.closed {
		return
	}
	c.outbox = append(c.outbox, outgoing{key, text})
	if !c.writing {
		c.writing = true
		c.helpers.Go(c.flush)
	}
}

// flush writes until the outbox is empty. A write that hangs ends when
// keepAlive gives up on the client.
func (c *Conn) flush() {
	for {
		c.mu.Lock()
		if len(c.outbox) == 0 {
			c.writing = false
			c.mu.Unlock()
			return
		}
		text := c.outbox[0].text
		c.outbox = slices.Delete(c.outbox, 0, 1)
		c.mu.Unlock()
		if c.ws.Write(context.Background(), websocket.MessageText, text) != nil {
			c.Close(TryAgain, "write failed")
		}
	}
}

// Close drops what is queued and says goodbye.
func (c *Conn) Close(code CloseCode, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeLocked(code, reason)
}

func (c *Conn) closeLocked(code CloseCode, reason string) {
	if !c.closed {
		c.closed, c.outbox = true, nil
		// The library waits up to 5 s for a silent peer.
		c.helpers.Go(func() { _ = c.ws.Close(websocket.StatusCode(code), reason) })
	}
}

// Serve hands each message to handle, in order, until the socket has closed.
func (c *Conn) Serve(handle func(text []byte)) {
	stopPinging := c.keepAlive()
	for {
		_, text, err := c.ws.Read(context.Background())
		if err != nil {
			break
		}
		c.lastHeard.Store(time.Now().UnixNano())
		c.answer(handle, text)
	}
	c.mu.Lock()
	c.closed, c.outbox = true, nil
	c.mu.Unlock()
	stopPinging()
	_ = c.ws.CloseNow()
	c.helpers.Wait()
}

// answer writes what handle sends before the next message is read, so a client
// that sends faster than it reads slows itself down.
func (c *Conn) answer(handle func([]byte), text []byte) {
	c.mu.Lock()
	closed, mine := c.closed, !c.writing
	c.writing = true
	c.mu.Unlock()
	if !closed {
		handle(text)
	}
	if mine {
		c.flush()
	}
}
