// Package socket is the only importer of the websocket library, which is
// frozen under this path and continues as github.com/coder/websocket. The
// library does the handshake, and reads and checks what a client sends. What
// the server sends is framed here: see link.
package socket

import (
	"bufio"
	"encoding/binary"
	"slices"
	"sync"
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

	// closeWait is how long a client has to answer a close frame.
	closeWait      = 5 * time.Second
	maxReasonBytes = 123
)

// Conn is one client's socket. Its methods are safe for concurrent use, and
// do not wait for the client.
type Conn struct {
	server *Server
	id     uint64
	link   *link

	// These belong to whichever goroutine runs pump.
	ws       *websocket.Conn
	incoming *bufio.Reader // the library's
	handle   func(text []byte)
	ended    func()

	mu     sync.Mutex
	outbox []outgoing
	// backlog is not nil while a goroutine waits for the client to read, and
	// is closed when that has emptied the outbox.
	backlog  chan struct{}
	crowd    *Crowd
	watchdog *time.Timer
	inLine   bool // a crowd will flush the outbox
	closed   bool // nothing more is queued
}

// Send sends a message, or queues it. text must not change afterwards.
func (c *Conn) Send(text []byte) { c.SendNewest(0, text) }

// SendNewest is Send, and drops a message with the same key that still waits.
// Keys are above 0.
func (c *Conn) SendNewest(key int, text []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sendLocked(outgoing{key, textFrame, text})
}

func (c *Conn) sendLocked(next outgoing) {
	if next.key != 0 {
		c.outbox = slices.DeleteFunc(c.outbox, func(o outgoing) bool { return o.key == next.key })
	}
	if len(c.outbox) == outboxSize {
		c.closeLocked(closePayload(TryAgain, "too slow to read"))
	}
	if c.closed {
		return
	}
	c.outbox = append(c.outbox, next)
	// A burst is written before it can fill the outbox of a client who keeps up.
	if c.crowd == nil || len(c.outbox) >= outboxSize/2 {
		c.flushLocked()
	} else if !c.inLine {
		c.inLine = true
		c.crowd.add(c)
	}
}

// Close drops what is queued and says goodbye, with a reason in ASCII.
func (c *Conn) Close(code CloseCode, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeLocked(closePayload(code, reason))
}

func closePayload(code CloseCode, reason string) []byte {
	return append(binary.BigEndian.AppendUint16(nil, uint16(code)), reason[:min(len(reason), maxReasonBytes)]...)
}

// closeLocked sends the last frame. The client's answer, or else the watchdog,
// ends the connection.
func (c *Conn) closeLocked(payload []byte) {
	if !c.closed {
		c.closed, c.outbox = true, []outgoing{{kind: closeFrame, data: payload}}
		c.watchdog.Reset(closeWait)
		c.flushLocked()
	}
}

// cut ends the connection without a goodbye.
func (c *Conn) cut() {
	_ = c.link.Close()
	c.server.poller.wake(c.id)
}
