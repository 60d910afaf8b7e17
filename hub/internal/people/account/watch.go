package account

import (
	"context"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// changesChannel carries the id of each player who changes to every node.
const changesChannel = "players"

// announce only hurries the watchers: each reads its players again before long.
func (a *Accounts) announce(ctx context.Context, id string) {
	_ = a.store.Publish(ctx, changesChannel, id)
}

// Watch follows some players. It is safe for concurrent use.
type Watch struct {
	all     *watches
	changed func()
	ids     map[string]bool // belongs to all.mu
}

type watches struct {
	mu       sync.Mutex
	byPlayer map[string]map[*Watch]bool
}

// Watch calls changed, which must not block, whenever a player who is followed
// may have been renamed, banned, signed out or erased. Like any notice, a call
// can be lost.
func (a *Accounts) Watch(changed func()) *Watch {
	return &Watch{all: &a.watches, changed: changed, ids: map[string]bool{}}
}

// Follow has the watch follow just these players. Call it before reading them,
// and with none to end the watch.
func (w *Watch) Follow(ids ...string) {
	all := w.all
	all.mu.Lock()
	defer all.mu.Unlock()
	for id := range w.ids {
		if delete(all.byPlayer[id], w); len(all.byPlayer[id]) == 0 {
			delete(all.byPlayer, id)
		}
	}
	if clear(w.ids); all.byPlayer == nil {
		all.byPlayer = map[string]map[*Watch]bool{}
	}
	for _, id := range ids {
		if all.byPlayer[id] == nil {
			all.byPlayer[id] = map[*Watch]bool{}
		}
		all.byPlayer[id][w], w.ids[id] = true, true
	}
}

func (all *watches) notify(notice store.Notice) {
	all.mu.Lock()
	defer all.mu.Unlock()
	tell := func(watches map[*Watch]bool) {
		for w := range watches {
			w.changed()
		}
	}
	if notice.Note != "" {
		tell(all.byPlayer[notice.Note])
		return
	}
	for _, watches := range all.byPlayer { // anyone may have changed
		tell(watches)
	}
}
