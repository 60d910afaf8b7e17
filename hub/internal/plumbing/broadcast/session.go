// Package broadcast sends to many sockets without waiting for any. While a
// message waits, a newer one can replace it.
package broadcast

import (
	"slices"
	"sync"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
)

const (
	// queueSize and queueBytes are how much may wait for a client. More closes the
	// socket with TryAgain.
	queueSize  = 512
	queueBytes = 1 << 20
	// keptQueue is the room that an empty queue keeps, once a burst has gone.
	keptQueue = 2
	// writeBytes is how much of the queue is gathered for one write.
	writeBytes = 16 << 10
	// longestLinger is how long a message that is in no hurry waits for another to go with.
	longestLinger = time.Second
)

// Key names what a message is about, such as one seat's board.
type Key struct {
	Topic  string
	Number int
}

type message struct {
	key    Key // zero for what is never replaced
	text   []byte
	render func() []byte // in place of text
}

// Session is what waits to be sent on one socket, in order. Its methods are safe
// for concurrent use, and all but Answer return at once.
type Session struct {
	conn *socket.Conn

	mu    sync.Mutex
	queue []message
	// backlog is not nil while the client has yet to read the last write.
	backlog   <-chan struct{}
	writing   bool // some goroutine is emptying the queue
	written   sync.Cond
	answering bool
	gathering int
	crowd     *crowd
	inLine    bool // the crowd will empty the queue
	lingering bool // a timer will
	linger    *time.Timer
}

// NewSession takes over the writing to a socket.
func NewSession(conn *socket.Conn) *Session {
	s := &Session{conn: conn}
	s.written.L = &s.mu
	return s
}

// Send sends a message. text must not change afterwards.
func (s *Session) Send(text []byte) { s.add(message{text: text}) }

// SendNewest is Send, and drops any message with the same key that still waits.
func (s *Session) SendNewest(key Key, text []byte) { s.add(message{key: key, text: text}) }

// SendUnhurried is SendNewest, but spares the message a write of its own if another follows soon.
func (s *Session) SendUnhurried(key Key, text []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.enqueue(message{key: key, text: text}) || s.lingering {
		return
	}
	s.lingering = true
	if s.linger == nil {
		s.linger = time.AfterFunc(longestLinger, s.stopLingering)
	} else {
		s.linger.Reset(longestLinger)
	}
}

func (s *Session) stopLingering() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lingering = false
	if s.gathering == 0 && len(s.queue) > 0 {
		s.sendSoon()
	}
}

// SendLater keeps a place for a message that is costly to make: render runs in
// another goroutine. With a key, it replaces only the last message that waits,
// so that nothing comes before a message that it depends on.
func (s *Session) SendLater(key Key, render func() []byte) { s.add(message{key: key, render: render}) }

// Gather has the messages that send sends go out in as few writes as they fit.
func (s *Session) Gather(send func()) {
	s.mu.Lock()
	s.gathering++
	s.mu.Unlock()
	send()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gathering--
	if s.gathering == 0 && len(s.queue) > 0 {
		s.sendSoon()
	}
}

// Close drops what waits, and says goodbye.
func (s *Session) Close(code socket.CloseCode, reason string) { s.conn.Close(code, reason) }

// Answer handles one of the client's requests, and returns once all that waits
// is written: a client that sends faster than it reads slows itself down. What
// is sent with SendLater meanwhile waits for handle to return, so the client
// hears of a change only when all that it asked for is done.
func (s *Session) Answer(handle func()) {
	s.mu.Lock()
	s.answering = true
	s.mu.Unlock()
	handle()
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.answering = false; s.writing; {
		s.written.Wait()
	}
	s.flush(mayWait)
}

func (s *Session) add(m message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.enqueue(m) && s.gathering == 0 {
		s.sendSoon()
	}
}

// enqueue reports false if it has closed the socket instead.
func (s *Session) enqueue(m message) bool {
	if m.key != (Key{}) && len(s.queue) > 0 {
		from := 0
		if m.render != nil {
			from = len(s.queue) - 1
		}
		kept := slices.DeleteFunc(s.queue[from:], func(old message) bool { return old.key == m.key })
		s.queue = s.queue[:from+len(kept)]
	}
	if s.full() {
		s.queue = nil
		s.Close(socket.TryAgain, "too slow to read")
		return false
	}
	s.queue = append(s.queue, m)
	return true
}

func (s *Session) sendSoon() {
	switch {
	case s.writing:
	// A burst is written before it can fill the queue of a client who keeps up.
	case s.crowd == nil || len(s.queue) >= queueSize/2:
		s.flush(mayWrite)
	case !s.inLine:
		s.inLine = true
		s.crowd.add(s)
	}
}

func (s *Session) full() bool {
	size := 0
	for i := range s.queue {
		size += len(s.queue[i].text)
	}
	return len(s.queue) == queueSize || size > queueBytes
}

// patience is what a goroutine that empties a queue may spend its time on.
type patience int

const (
	mayWrite patience = iota
	mayRender
	mayWait // for the client
)

// flush empties the queue, and leaves to a new goroutine whatever the caller has
// no patience for. mu is held, and let go of to render and to wait.
func (s *Session) flush(caller patience) {
	s.writing = true
	if s.lingering {
		s.lingering = false
		s.linger.Stop()
	}
	for {
		need := mayWrite
		switch {
		case s.backlog != nil:
			need = mayWait
		case len(s.queue) == 0, s.queue[0].render != nil && s.answering:
			s.writing = false
			if len(s.queue) == 0 && cap(s.queue) > keptQueue {
				s.queue = nil
			}
			s.written.Broadcast()
			return
		case s.queue[0].render != nil:
			need = mayRender
		}
		if need > caller {
			go func() {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.flush(mayWait)
			}()
			return
		}
		s.step(need)
	}
}

func (s *Session) step(need patience) {
	switch need {
	case mayWait:
		backlog := s.backlog
		s.mu.Unlock()
		<-backlog
		s.mu.Lock()
		s.backlog = nil
	case mayRender:
		render := s.queue[0].render
		s.queue = slices.Delete(s.queue, 0, 1)
		s.mu.Unlock()
		text := render()
		s.mu.Lock()
		s.backlog = s.conn.Write(text)
	case mayWrite:
		texts, size := make([][]byte, 0, 8), 0
		for _, m := range s.queue {
			if m.render != nil || size >= writeBytes {
				break
			}
			texts, size = append(texts, m.text), size+len(m.text)
		}
		s.queue = slices.Delete(s.queue, 0, len(texts))
		s.backlog = s.conn.Write(texts...)
	}
}
