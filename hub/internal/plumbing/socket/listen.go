package socket

import (
	"errors"
	"net"
	"unicode/utf8"
)

// Listen hands each message to handle, in order, and calls ended once the
// socket has closed and handle has returned. It does not wait for either. What
// handle writes is taken before the next message is read, so a client that
// sends faster than it reads slows itself down.
func (c *Conn) Listen(handle func(text []byte), ended func()) {
	c.handle, c.ended = handle, ended
	if !c.rest() {
		c.server.workers.Go(c.pump)
	}
}

// pump handles messages until none is waiting, or the socket has closed.
func (c *Conn) pump() {
	for {
		if !c.skipPong() {
			text, err := c.read()
			if err != nil {
				c.explain(err)
				c.end()
				return
			}
			if !c.isClosed() {
				c.handle(text)
				c.awaitBacklog()
			}
		}
		if c.rest() {
			return
		}
	}
}

// rest leaves the socket to the poller, unless there is more to read already.
// After true, another goroutine may be pumping.
func (c *Conn) rest() bool { return c.incoming.Buffered() == 0 && c.server.poller.watch(c) }

// skipPong takes the answer to the watchdog's ping, if that comes next. The
// library would take it too, but then hold the goroutine until a message came.
func (c *Conn) skipPong() bool {
	const maskedAndEmpty, frameBytes = 0x80, 6
	header, err := c.incoming.Peek(2)
	if err != nil || header[0] != pongFrame || header[1] != maskedAndEmpty {
		return false
	}
	_, err = c.incoming.Discard(frameBytes)
	return err == nil
}

// readShort takes a message that has arrived whole, in one frame of the shortest kind, as every move does.
// The library would hand each over to a goroutine of its own four times. This saves 14% of the CPU a move.
func (c *Conn) readShort() ([]byte, bool) {
	const masked, maskAt, textAt = 0x80, 2, 6
	frame, _ := c.incoming.Peek(c.incoming.Buffered())
	if len(frame) < textAt || frame[0] != textFrame || frame[1] < masked || int(frame[1]-masked) > min(len(frame)-textAt, longestShort) {
		return nil, false
	}
	text := make([]byte, frame[1]-masked)
	for i := range text {
		text[i] = frame[textAt+i] ^ frame[maskAt+i%4]
	}
	_, _ = c.incoming.Discard(textAt + len(text))
	c.link.overhead.forgive(len(text))
	return text, true
}

func (c *Conn) read() (text []byte, err error) {
	text, isShort := c.readShort()
	if !isShort {
		text, err = c.readAny()
	}
	if err == nil && !utf8.Valid(text) {
		c.Close(notUTF8, "a text message must be UTF-8")
	}
	return text, err
}

// explain sees that a client whose socket is refused in mid-stream gets its close frame. The watchdog bounds the wait.
func (c *Conn) explain(failure error) {
	switch {
	case errors.Is(failure, errOverhead):
		c.Close(Abuse, errOverhead.Error())
	case errors.Is(failure, errBinary):
		c.Close(notText, errBinary.Error())
	case !errors.Is(failure, net.ErrClosed):
		c.Close(malformed, "a malformed frame") // of no effect if the library has said goodbye
	}
	if c.isClosed() && CodeOf(failure) == -1 {
		c.awaitBacklog()
		c.link.linger()
	}
}

func (c *Conn) isClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

func (c *Conn) end() {
	c.mu.Lock()
	c.closed, c.waiting = true, nil
	c.watchdog.Stop()
	c.mu.Unlock()
	_ = c.link.Close()
	c.awaitBacklog() // a backlog fails now
	c.ended()
	c.server.remove(c)
}
