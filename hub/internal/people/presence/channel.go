package presence

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/cache"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

// recountDelay lets someone who is about to take a seat do so before they count
// as watching. Each member adds a millisecond, as each is told the new count.
const recountDelay = 300 * time.Millisecond

// channel is a node's part of one channel, while it has members there.
type channel struct {
	presence *Presence
	name     string
	refresh  *background.Task
	unwatch  func()

	total, size atomic.Int64
	recountAt   atomic.Int64 // 0 unless the members have changed since they were counted

	// These belong to Refresh and Close.
	counted int
	stored  bool // a count above 0 may be in the store

	// mu is never held while the store is asked.
	mu      sync.Mutex
	members map[*Member]struct{}
}

func (p *Presence) openChannel(name string, refresh *background.Task) *channel {
	return &channel{
		presence: p, name: name, refresh: refresh, members: map[*Member]struct{}{},
		unwatch: p.store.Watch(key(name), func(store.Notice) { refresh.Wake() }),
	}
}

func (ch *channel) Close(ctx context.Context) {
	if ch.unwatch(); ch.stored {
		ch.withdraw(ctx)
	}
}

// withdraw removes this node's count, trying until it has.
func (ch *channel) withdraw(ctx context.Context) {
	runner := ch.presence.runner
	ctx, cancel := runner.Bound(ctx)
	defer cancel()
	if ch.presence.write(ctx, ch.name, 0) != nil {
		runner.NewTask(ch.withdraw).WakeIn(background.RetryAfter)
	}
}

func (ch *channel) Refresh(ctx context.Context) error {
	if at := ch.recountAt.Load(); at > ch.presence.runner.Now() {
		ch.refresh.WakeAt(at)
	} else if at != 0 {
		ch.recountAt.Store(0)
		ch.counted = ch.countWatchers()
	}
	t, err := ch.presence.read(ctx, ch.name)
	if err == nil && t.own != ch.counted { // also when another node took this one for dead
		ch.stored = true
		err = ch.presence.write(ctx, ch.name, ch.counted)
	}
	if err == nil {
		ch.stored = ch.counted > 0
		ch.show(t.total - t.own + ch.counted)
	}
	return err
}

func (ch *channel) countWatchers() (count int) {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	for m := range ch.members {
		if m.watching.Load() {
			count++
		}
	}
	return count
}

func (ch *channel) show(total int) {
	if ch.total.Swap(int64(total)) == int64(total) {
		return
	}
	message := protocol.Encode(protocol.Watching{Count: total})
	ch.mu.Lock()
	defer ch.mu.Unlock()
	for m := range ch.members {
		m.session.SendNewest(broadcast.Key{Topic: "watching"}, message)
	}
}

func (ch *channel) recountSoon() {
	if at := ch.presence.runner.In(recountDelay) + ch.size.Load(); ch.recountAt.CompareAndSwap(0, at) {
		ch.refresh.WakeAt(at)
	}
}

// Member is one socket in a channel. It is safe for concurrent use.
type Member struct {
	session  *broadcast.Session
	held     atomic.Pointer[cache.Held[*channel]] // nil until it joins
	watching atomic.Bool
}

// NewMember makes a member who is in no channel yet, and is not watching.
func NewMember(session *broadcast.Session) *Member { return &Member{session: session} }

// Join has a member told whenever a channel's count changes, until Leave.
func (p *Presence) Join(ctx context.Context, name string, m *Member) {
	held := p.channels.Hold(ctx, name)
	m.held.Store(held)
	ch := held.Entry
	ch.mu.Lock()
	ch.members[m] = struct{}{}
	ch.mu.Unlock()
	if ch.size.Add(1); m.watching.Load() {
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
