package socket

import (
	"bytes"
	"encoding/binary"
	"math"
	"sync"
	"unicode/utf8"
)

// The first byte of a whole frame, by RFC 6455, section 5.2.
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
	pongFrame  = 0x8a
)

// longestShort is the longest payload whose length fits in a frame's second byte.
const longestShort = 125

var writeBuffers = sync.Pool{New: func() any { return new([]byte) }}

func appendFrame(frames []byte, kind byte, data []byte) []byte {
	switch size := len(data); {
	case size <= longestShort:
		frames = append(frames, kind, byte(size))
	case size <= math.MaxUint16:
		frames = binary.BigEndian.AppendUint16(append(frames, kind, 126), uint16(size))
	default:
		frames = binary.BigEndian.AppendUint64(append(frames, kind, 127), uint64(size))
	}
	return append(frames, data...)
}

// Write sends text messages. It gives nil if the kernel took them at once, as it
// nearly always does. Otherwise the caller must wait for backlog to close before
// it writes more: nothing else bounds what is kept for a slow client.
func (c *Conn) Write(texts ...[]byte) (backlog <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.writeLocked(textFrame, texts...)
	return c.backlog
}

// writeLocked starts a goroutine only for what the kernel does not take at once.
func (c *Conn) writeLocked(kind byte, payloads ...[]byte) {
	if c.closed {
		return
	}
	buffer := writeBuffers.Get().(*[]byte)
	defer writeBuffers.Put(buffer)
	*buffer = (*buffer)[:0]
	for _, payload := range payloads {
		*buffer = appendFrame(*buffer, kind, payload)
	}
	if c.backlog != nil {
		c.waiting = append(c.waiting, *buffer...)
	} else if rest := (*buffer)[c.link.WriteNow(*buffer):]; len(rest) > 0 {
		c.backlog = make(chan struct{})
		go c.writeBacklog(bytes.Clone(rest))
	}
}

// writeBacklog writes frames and then those that wait, at the client's pace. A
// write that hangs ends when the watchdog gives up on the client.
func (c *Conn) writeBacklog(frames []byte) {
	for len(frames) > 0 {
		_, err := c.link.Write(frames)
		if err != nil {
			c.cut()
		}
		c.mu.Lock()
		if err != nil {
			c.closed, c.waiting = true, nil
		}
		frames, c.waiting = c.waiting, nil
		if len(frames) == 0 {
			close(c.backlog)
			c.backlog = nil
		}
		c.mu.Unlock()
	}
}

// awaitBacklog returns once all is written, or the connection is closed.
func (c *Conn) awaitBacklog() {
	c.mu.Lock()
	backlog := c.backlog
	c.mu.Unlock()
	if backlog != nil {
		<-backlog
	}
}

// controlWriter takes the library's pongs and close frames, one whole frame a
// call, and puts them between the messages.
type controlWriter struct{ *Conn }

func (c controlWriter) Write(frame []byte) (int, error) {
	kind, payload := frame[0], frame[2:]
	c.mu.Lock()
	switch {
	case kind != closeFrame:
		c.writeLocked(kind, payload)
	case len(payload) > 2 && !utf8.Valid(payload[2:]): // it echoes a client's reason unchecked
		c.closeLocked(closePayload(notUTF8, "a close reason must be UTF-8"))
	default:
		c.closeLocked(payload)
	}
	c.mu.Unlock()
	c.awaitBacklog()
	return len(frame), nil
}
