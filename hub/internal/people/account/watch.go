package account

import (
	"context"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// changesChannel carries the id of each player who changes to every node.
const changesChannel = "players"

// Announce says that something shown of a player has changed. It only hurries the
// watchers: each reads its players again before long.
func (a *Accounts) Announce(ctx context.Context, id string) {
	_ = a.store.Publish(ctx, changesChannel, id)
}

// Watch covers some players. It is safe for concurrent use.
type Watch struct {
	all     *watches
	changed func()
	ids     []string // belongs to all.mu
}

type watches struct {
	mu       sync.Mutex
	byPlayer map[string][]*Watch
}

// Watch calls changed, which must not block, whenever a player that it covers
// may have been renamed, banned, signed out or erased. Like any notice, a call
// can be lost.
func (a *Accounts) Watch(changed func()) *Watch {
	return &Watch{all: &a.watches, changed: changed}
}

// SetPlayers has the watch cover just these players. Call it before reading them,
// and with none to end the watch.
func (w *Watch) SetPlayers(ids ...string) {
	all := w.all
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, id := range w.ids {
		all.byPlayer[id] = slices.DeleteFunc(all.byPlayer[id], func(other *Watch) bool { return other == w })
		if len(all.byPlayer[id]) == 0 {
			delete(all.byPlayer, id)
		}
	}
	w.ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	for _, id := range w.ids {
		all.byPlayer[id] = append(all.byPlayer[id], w)
	}
}

func (all *watches) notify(notice store.Notice) {
	all.mu.Lock()
	defer all.mu.Unlock()
	tell := func(watches []*Watch) {
		for _, w := range watches {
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
