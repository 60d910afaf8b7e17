package chat

import (
	"context"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/cache"
)

// Listener is one socket in a channel. It is safe for concurrent use.
type Listener struct {
	held    atomic.Pointer[cache.Held[*channel]] // nil until it joins
	session *broadcast.Session
	game    int64

	hears, hearsAsides, startsOver atomic.Bool
	// heard is the newest line sent, of those to all and of the asides. They belong
	// to the channel's lock.
	heard, heardAside int64
}

// NewListener makes a listener who is in no channel yet, and hears nothing.
func NewListener(session *broadcast.Session) *Listener { return &Listener{session: session} }

// Join sends a listener the lines of a channel that it may hear, until Leave. game is
// the one that it is in, as in a Line.
func (c *Chat) Join(ctx context.Context, name string, game int64, l *Listener) {
	l.game = game
	held := c.channels.Hold(ctx, name)
	l.held.Store(held)
	ch := held.Entry
	ch.mu.Lock()
	defer ch.mu.Unlock()
	ch.listeners[l] = struct{}{}
	l.catchUp(ch.lines)
}

// Hear says which lines the listener gets from now on. It never blocks, so those
// that it has missed follow a little later.
func (l *Listener) Hear(lines, asides bool) {
	if before, beforeAsides := l.hears.Swap(lines), l.hearsAsides.Swap(asides); (lines && !before) || (asides && !beforeAsides) {
		l.wake()
	}
}

// StartOver has every line sent again, a little later. It never blocks.
func (l *Listener) StartOver() {
	l.startsOver.Store(true)
	l.wake()
}

func (l *Listener) wake() {
	if held := l.held.Load(); held != nil {
		held.Entry.refresh.Wake()
	}
}

// Leave ends the listening.
func (l *Listener) Leave() {
	held := l.held.Swap(nil)
	if held == nil {
		return
	}
	held.Entry.mu.Lock()
	delete(held.Entry.listeners, l)
	held.Entry.mu.Unlock()
	held.Release()
}

func (l *Listener) hasHeard(line shownLine) bool {
	if line.Aside {
		return line.ID <= l.heardAside
	}
	return line.ID <= l.heard
}

// catchUp sends the lines that the listener may hear and has not yet.
func (l *Listener) catchUp(lines []shownLine) {
	if l.startsOver.Swap(false) {
		l.heard, l.heardAside = 0, 0
	}
	asides := l.hearsAsides.Load()
	if len(lines) == 0 || !l.hears.Load() {
		return
	}
	newest := lines[len(lines)-1].ID
	if l.heard >= newest && (!asides || l.heardAside >= newest) {
		return
	}
	l.session.Gather(func() {
		for _, line := range lines {
			if !l.hasHeard(line) && (!line.Aside || (asides && line.Game <= l.game)) {
				l.session.Send(line.message)
			}
		}
	})
	if l.heard = max(l.heard, newest); asides {
		l.heardAside = newest
	}
}
