// Package socket is the only importer of the websocket library, which is
// frozen under this path and continues as github.com/coder/websocket. The
// library does the handshake, reads all that a client sends, and pings and
// closes. Outgoing messages are framed here: see link.
package socket

import (
	"context"
	"io"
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
	// usualMessageBytes holds a move.
	usualMessageBytes = 64
)

// Conn is one client's socket. Its methods are safe for concurrent use, and
// all but Serve return without waiting for the client.
type Conn struct {
	ws        *websocket.Conn
	link      *link
	workers   *workers
	patience  time.Duration // the silence after which the client is dropped
	lastHeard atomic.Int64  // Unix nanoseconds
	helpers   sync.WaitGroup

	mu     sync.Mutex
	outbox []outgoing
	// backlog is not nil while a goroutine waits for the client to read, and
	// is closed when that has emptied the outbox.
	backlog chan struct{}
	crowd   *Crowd
	inLine  bool // a crowd will flush the outbox
	closed  bool
}

// Send sends a message, or queues it. text must not change afterwards.
func (c *Conn) Send(text []byte) { c.SendNewest(0, text) }

// SendNewest is Send, and drops a message with the same key that still waits.
// Keys are above 0.
func (c *Conn) SendNewest(key int, text []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if key != 0 {
		c.outbox = slices.DeleteFunc(c.outbox, func(o outgoing) bool { return o.key == key })
	}
	if len(c.outbox) >= outboxSize {
		c.closeLocked(TryAgain, "too slow to read")
	}
	if c.closed {
		return
	}
	c.outbox = append(c.outbox, outgoing{key: key, data: text})
	// A burst is written before it can fill the outbox of a client who keeps up.
	if c.crowd == nil || len(c.outbox) >= outboxSize/2 {
		c.flushLocked()
	} else if !c.inLine {
		c.inLine = true
		c.crowd.add(c)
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
		c.stopSending()
		// The library waits up to 5 s for a silent peer.
		c.helpers.Go(func() { _ = c.ws.Close(websocket.StatusCode(code), reason) })
	}
}

func (c *Conn) stopSending() {
	c.closed = true
	c.outbox = slices.DeleteFunc(c.outbox, func(o outgoing) bool { return !o.framed })
}

// Serve hands each message to handle, in order, until the socket has closed.
// What handle sends is written before the next message is handled, so
// a client that sends faster than it reads slows itself down.
func (c *Conn) Serve(handle func(text []byte)) {
	stopPinging := c.keepAlive()
	var handling sync.WaitGroup
	var text []byte
	answer := func() {
		defer handling.Done()
		if !c.isClosed() {
			handle(text)
			c.flushAndWait()
		}
	}
	for {
		next, err := c.read()
		if err != nil {
			break
		}
		c.lastHeard.Store(time.Now().UnixNano())
		handling.Wait()
		handling.Add(1)
		text = next
		c.workers.start(answer)
	}
	c.mu.Lock()
	c.stopSending()
	c.mu.Unlock()
	stopPinging()
	_ = c.ws.CloseNow()
	handling.Wait()
	c.helpers.Wait()
}

func (c *Conn) isClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

// read is the library's Read, without its 512 bytes for every message.
func (c *Conn) read() ([]byte, error) {
	_, message, err := c.ws.Reader(context.Background())
	text := make([]byte, 0, usualMessageBytes)
	for err == nil {
		var n int
		text = slices.Grow(text, 1)
		if n, err = message.Read(text[len(text):cap(text)]); err == io.EOF { //nolint:errorlint // a wrapped EOF is a cut connection
			return text[:len(text)+n], nil
		}
		text = text[:len(text)+n]
	}
	return nil, err
}
