package chat

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/cache"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Listener is one socket in a channel. It is safe for concurrent use.
type Listener struct {
	held    atomic.Pointer[cache.Held[*channel]] // nil until it joins
	session *broadcast.Session
	game    int64

	hearing    atomic.Pointer[visibility.Hearing]
	startsOver atomic.Bool
	// These belong to the channel's lock. Every stored line up to newest has been
	// sent, but those withheld from the hearing as it was.
	newest   int64
	withheld []int64
	was      visibility.Hearing
}

// NewListener makes a listener who is in no channel yet, and hears nothing.
func NewListener(session *broadcast.Session) *Listener {
	l := &Listener{session: session}
	l.hearing.Store(new(visibility.Hearing))
	return l
}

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
func (l *Listener) Hear(hearing visibility.Hearing) {
	if *l.hearing.Load() != hearing {
		l.hearing.Store(&hearing)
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
	return line.ID <= l.newest && !slices.Contains(l.withheld, line.ID)
}

func (l *Listener) mayHear(line shownLine) bool {
	if line.Game < l.game { // which is over
		line.Knows = race.Knowledge{}
	}
	return l.was.Hears(line.Voice) && (!line.Aside || line.Game <= l.game)
}

// catchUp sends the lines that the listener may hear and has not yet.
func (l *Listener) catchUp(lines []shownLine) {
	if l.startsOver.Swap(false) {
		l.newest, l.withheld = 0, nil
	}
	hearing := *l.hearing.Load()
	if len(lines) == 0 || !hearing.Lines || (l.newest >= lines[len(lines)-1].ID && hearing == l.was) {
		return
	}
	l.was = hearing
	var withheld []int64
	l.session.Gather(func() {
		for _, line := range lines {
			switch {
			case l.hasHeard(line):
			case l.mayHear(line):
				l.session.Send(line.message)
			default:
				withheld = append(withheld, line.ID)
			}
		}
	})
	l.newest, l.withheld = max(l.newest, lines[len(lines)-1].ID), withheld
}
