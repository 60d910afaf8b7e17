package socket

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// The first byte of a whole frame, by RFC 6455, section 5.2.
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
	pongFrame  = 0x8a
)

// writeBytes is how much of the outbox is gathered before a write.
const writeBytes = 16 << 10

var writeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// outgoing is a frame that waits.
type outgoing struct {
	key  int // 0 for what is never skipped
	kind byte
	data []byte
}

func (o outgoing) appendTo(frames []byte) []byte {
	switch size := len(o.data); {
	case size < 126:
		frames = append(frames, o.kind, byte(size))
	case size <= math.MaxUint16:
		frames = binary.BigEndian.AppendUint16(append(frames, o.kind, 126), uint16(size))
	default:
		frames = binary.BigEndian.AppendUint64(append(frames, o.kind, 127), uint64(size))
	}
	return append(frames, o.data...)
}

// takeFrames moves the outbox's first messages to frames.
func (c *Conn) takeFrames(frames []byte) []byte {
	taken := 0
	for ; taken < len(c.outbox) && len(frames) < writeBytes; taken++ {
		frames = c.outbox[taken].appendTo(frames)
	}
	c.outbox = slices.Delete(c.outbox, 0, taken)
	return frames
}

// flushLocked writes what the kernel takes at once, which is nearly always
// everything. Only for the rest does it start a goroutine.
func (c *Conn) flushLocked() {
	for len(c.outbox) > 0 && c.backlog == nil {
		buffer := writeBuffers.Get().(*[]byte)
		*buffer = c.takeFrames((*buffer)[:0])
		if rest := (*buffer)[c.link.writeNow(*buffer):]; len(rest) > 0 {
			c.backlog = make(chan struct{})
			go c.writeBacklog(bytes.Clone(rest))
		}
		writeBuffers.Put(buffer)
	}
}

// writeBacklog writes frames and then the outbox, at the client's pace. A
// write that hangs ends when the watchdog gives up on the client.
func (c *Conn) writeBacklog(frames []byte) {
	for len(frames) > 0 {
		_, err := c.link.Write(frames)
		if err != nil {
			c.cut()
		}
		c.mu.Lock()
		if err != nil {
			c.closed, c.outbox = true, nil
		}
		if frames = c.takeFrames(frames[:0]); len(frames) == 0 {
			close(c.backlog)
			c.backlog = nil
		}
		c.mu.Unlock()
	}
}

// flushAndWait returns once the outbox is written, or the connection is closed.
func (c *Conn) flushAndWait() {
	c.mu.Lock()
	c.flushLocked()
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
	kind, payload := frame[0], bytes.Clone(frame[2:])
	c.mu.Lock()
	if kind == closeFrame {
		c.closeLocked(payload)
	} else {
		c.sendLocked(outgoing{kind: kind, data: payload})
	}
	c.mu.Unlock()
	c.flushAndWait()
	return len(frame), nil
}
