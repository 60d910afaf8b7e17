package profiles

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
)

// unread stands for a name that the store has yet to give.
const unread = "…"

// Cache keeps the profiles that one room shows. It is safe for concurrent use.
type Cache struct {
	reader  Reader
	runner  *background.Runner
	refresh *background.Task
	watch   *account.Watch
	known   atomic.Pointer[Profiles] // replaced, never changed

	// reading is held while the store is asked, so that an older answer never
	// replaces a newer. It guards closed.
	reading sync.Mutex
	closed  bool
}

// NewCache wakes a task, which must call Refresh, when a profile may have changed.
func (r Reader) NewCache(runner *background.Runner, refresh *background.Task) *Cache {
	c := &Cache{reader: r, runner: runner, refresh: refresh, watch: r.Accounts.Watch(refresh.Wake)}
	c.known.Store(&Profiles{})
	return c
}

func (p Profiles) missing(players []string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(id string) bool { return p[id].name != "" })
}

// Of reads the players who are new to it. If that fails, Refresh puts it right.
func (c *Cache) Of(players []string) Profiles {
	if known := *c.known.Load(); len(known.missing(players)) == 0 {
		return known
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	known := maps.Clone(*c.known.Load())
	players = known.missing(players)
	if len(players) == 0 || c.closed {
		return known
	}
	ctx, cancel := c.runner.Bound(context.Background())
	defer cancel()
	c.watch.SetPlayers(slices.AppendSeq(slices.Clone(players), maps.Keys(known))...)
	read, _, err := c.reader.Read(ctx, players)
	maps.Copy(known, read)
	if err != nil {
		c.refresh.WakeIn(background.RetryAfter)
		for _, id := range players {
			known[id] = profile{name: unread}
		}
	}
	c.known.Store(&known)
	return known
}

// Refresh reads again those known players whom concerned keeps, forgets the
// others, and reports whether what is shown of one has changed.
func (c *Cache) Refresh(ctx context.Context, concerned func(known []string) []string) (found account.Players, changed bool, err error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	before := *c.known.Load()
	players := concerned(slices.Collect(maps.Keys(before)))
	known, found, err := c.reader.Read(ctx, players)
	if err != nil {
		return nil, false, err
	}
	c.watch.SetPlayers(players...)
	c.known.Store(&known)
	return found, slices.ContainsFunc(players, func(id string) bool { return !reflect.DeepEqual(known[id], before[id]) }), nil
}

// Close ends the waking.
func (c *Cache) Close() {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.closed = true
	c.watch.SetPlayers()
}
