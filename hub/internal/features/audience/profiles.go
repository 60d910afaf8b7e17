package audience

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/model"
)

// unread stands for a name that the store has yet to give.
const unread = "…"

// profile is what a room shows of a player, and is not in its log.
type profile struct {
	name string
	card *ratings.Card
}

// profiles is some players', by id.
type profiles map[string]profile

func (p profiles) name(player string) string { return p[player].name }

func (p profiles) rating(room *model.Room, player string) *model.Rating {
	return p[player].card.In(room)
}

func (p profiles) missing(players []string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(id string) bool { return p[id].name != "" })
}

// profileCache keeps the profiles that one room shows. It is safe for concurrent use.
type profileCache struct {
	with    *Config
	refresh *background.Task
	watch   *account.Watch
	known   atomic.Pointer[profiles] // replaced, never changed

	// reading is held while the store is asked, so that an older answer never
	// replaces a newer. It guards closed.
	reading sync.Mutex
	closed  bool
}

// newProfileCache wakes a task, which must call Refresh, when a profile may have changed.
func newProfileCache(with *Config, refresh *background.Task) *profileCache {
	c := &profileCache{with: with, refresh: refresh, watch: with.Accounts.Watch(refresh.Wake)}
	c.known.Store(&profiles{})
	return c
}

// read also gives the accounts that the names come from.
func (c *profileCache) read(ctx context.Context, players []string) (profiles, account.Players, error) {
	found, err := c.with.Accounts.Find(ctx, players...)
	if err != nil {
		return nil, nil, err
	}
	cards, err := c.with.Ratings.Find(ctx, players...)
	read := make(profiles, len(players))
	for _, id := range players {
		read[id] = profile{found.Name(id), cards[id]}
	}
	return read, found, err
}

// Of reads the players who are new to it. If that fails, Refresh puts it right.
func (c *profileCache) Of(players []string) profiles {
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
	ctx, cancel := c.with.Runner.Bound(context.Background())
	defer cancel()
	c.watch.SetPlayers(slices.AppendSeq(slices.Clone(players), maps.Keys(known))...)
	read, _, err := c.read(ctx, players)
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
func (c *profileCache) Refresh(ctx context.Context, concerned func(known []string) []string) (found account.Players, changed bool, err error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	before := *c.known.Load()
	players := concerned(slices.Collect(maps.Keys(before)))
	known, found, err := c.read(ctx, players)
	if err != nil {
		return nil, false, err
	}
	c.watch.SetPlayers(players...)
	c.known.Store(&known)
	return found, slices.ContainsFunc(players, func(id string) bool { return !reflect.DeepEqual(known[id], before[id]) }), nil
}

// Close ends the waking.
func (c *profileCache) Close() {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.closed = true
	c.watch.SetPlayers()
}
