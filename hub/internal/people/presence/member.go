package presence

import (
	"context"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/cache"
)

// Member is one socket in a channel. It is safe for concurrent use.
type Member struct {
	session  *broadcast.Session
	player   string
	held     atomic.Pointer[cache.Held[*channel]] // nil until it joins
	watching atomic.Bool
}

// NewMember makes a member who is in no channel yet, and is not watching. Those
// of one player count once, and each of "" does.
func NewMember(session *broadcast.Session, player string) *Member {
	return &Member{session: session, player: player}
}

// Join has a member told whenever a channel's count changes, until Leave.
func (p *Presence) Join(ctx context.Context, name string, m *Member) {
	held := p.channels.Hold(ctx, name)
	m.held.Store(held)
	ch := held.Entry
	ch.mu.Lock()
	ch.members[m] = struct{}{}
	ch.mu.Unlock()
	ch.size.Add(1)
	if m.watching.Load() {
		ch.recountSoon()
	}
}

// SetWatching says whether the member counts. It never blocks.
func (m *Member) SetWatching(watching bool) {
	if m.watching.Swap(watching) == watching {
		return
	}
	if held := m.held.Load(); held != nil {
		held.Entry.recountSoon()
	}
}

// Count is the number who watch the member's channel, as this node last read it.
func (m *Member) Count() int {
	if held := m.held.Load(); held != nil {
		return int(held.Entry.total.Load())
	}
	return 0
}

// Leave ends the membership. Call it once.
func (m *Member) Leave() {
	m.SetWatching(false)
	held := m.held.Load() // which stays, for Count
	if held == nil {
		return
	}
	ch := held.Entry
	ch.mu.Lock()
	delete(ch.members, m)
	ch.mu.Unlock()
	ch.size.Add(-1)
	held.Release()
}
