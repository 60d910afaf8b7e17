package account

import (
	"context"
	"maps"
	"slices"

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
	accounts *Accounts
	changed  func()
	ids      []string // belongs to accounts.mu
}

// Watch calls changed, which must not block, whenever a player that it covers
// may have been renamed, banned, signed out or erased. Like any notice, a call
// can be lost.
func (a *Accounts) Watch(changed func()) *Watch {
	return &Watch{accounts: a, changed: changed}
}

// SetPlayers has the watch cover just these players. Call it before reading them,
// and with none to end the watch.
func (w *Watch) SetPlayers(ids ...string) {
	a := w.accounts
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, id := range w.ids {
		a.watches[id] = slices.DeleteFunc(a.watches[id], func(other *Watch) bool { return other == w })
		if len(a.watches[id]) == 0 {
			delete(a.watches, id)
		}
	}
	w.ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	for _, id := range w.ids {
		a.watches[id] = append(a.watches[id], w)
	}
}

func (a *Accounts) notify(notice store.Notice) {
	a.mu.Lock()
	defer a.mu.Unlock()
	watches := a.watches[notice.Note]
	if notice.Note == "" { // anyone may have changed
		watches = slices.Concat(slices.Collect(maps.Values(a.watches))...)
	}
	for _, w := range watches {
		w.changed()
	}
}
