// Package history keeps each player's results, which outlive their rooms, and what they add up to.
package history

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// The first read of a set has room for all that follows a checkpoint.
const (
	firstBatch = 3 * unsettled
	readBatch  = 1000
)

// History is safe for concurrent use. Each player has a sorted set, newest first,
// whose members are the results themselves: so writing one twice counts it once.
type History struct {
	store    store.Store
	accounts *account.Accounts
	now      func() int64
}

// New makes a History. now is the shared time.
func New(s store.Store, accounts *account.Accounts, now func() int64) *History {
	return &History{s, accounts, now}
}

func setOf(player string) string { return "games/" + player }

// List is a player's results as a sorted set, which Page reads.
func (h *History) List(player string) paging.Set {
	return paging.Stored{Store: h.store, Name: setOf(player)}
}

// RaceFinished is a subscriber. The server's bots, ghosts and erased players get no result.
func (h *History) RaceFinished(ctx context.Context, room *model.Room) error {
	people := room.People()
	ids := make([]string, len(people))
	for i, seat := range people {
		ids[i] = seat.Player
	}
	players, err := h.accounts.Find(ctx, ids...)
	if err != nil {
		return err
	}
	var together errgroup.Group // which lets the store write them at once
	for _, seat := range people {
		if players[seat.Player] != nil {
			together.Go(func() error { return h.add(ctx, seat.Player, GameOf(room, seat)) })
		}
	}
	return together.Wait()
}

func memberOf(game model.Game) store.Member {
	text, _ := json.Marshal(game) // it has only numbers and strings
	return store.Member{Name: string(text), Score: -game.At}
}

func (h *History) add(ctx context.Context, player string, game model.Game) error {
	// A race can be told again, whose result is stored, and may since have won its day.
	first := game
	first.First = game.First || game.Day != ""
	stored, err := h.store.Scores(ctx, setOf(player), memberOf(game).Name, memberOf(first).Name)
	if err != nil || len(stored) > 0 {
		return err
	}
	return h.put(ctx, player, game)
}

// SetFirst says whether a player won a daily that began at a time. It does nothing if they have no result in it.
func (h *History) SetFirst(ctx context.Context, player string, variant rules.Variant, day string, began int64, first bool) error {
	members, err := h.since(ctx, player, began-1)
	for _, member := range members { // with any that a put, cut short, has left
		var game model.Game
		if json.Unmarshal([]byte(member.Name), &game) == nil && game.Day == day && game.Variant == variant && game.First != first {
			game.First = first
			return h.put(ctx, player, game)
		}
	}
	return err
}

// Page gives some of a player's results, newest first, and where the next page begins, 0 if this is the last.
func (h *History) Page(ctx context.Context, player string, skip, limit int) (games []model.Game, next int, err error) {
	members, err := h.List(player).Range(ctx, skip, limit+1)
	if err != nil {
		return nil, 0, err
	}
	if len(members) > limit {
		members, next = members[:limit], skip+limit
	}
	games, err = decode(player, members)
	return games, next, err
}

// always is before any game.
const always = -store.MaxScore

// since reads the results of after a time, newest first.
func (h *History) since(ctx context.Context, player string, after int64) (members []store.Member, err error) {
	for limit := firstBatch; ; limit = readBatch {
		batch, err := h.store.Range(ctx, setOf(player), len(members), limit)
		batch = slices.DeleteFunc(batch, func(m store.Member) bool { return -m.Score <= after })
		members = append(members, batch...)
		if err != nil || len(batch) < limit {
			return members, err
		}
	}
}

func decode(player string, members []store.Member) ([]model.Game, error) {
	games, seen := []model.Game{}, map[string]bool{}
	for _, member := range members {
		var game model.Game
		if err := json.Unmarshal([]byte(member.Name), &game); err != nil || !slices.Contains(rules.Variants(), game.Variant) {
			return nil, fmt.Errorf("%w: a result of player %s", store.ErrDamaged, player)
		}
		if !seen[game.Code] { // a failover can undo a finish: the result that came later stands
			games, seen[game.Code] = append(games, game), true
		}
	}
	return games, nil
}

// Erase removes all of a player's results.
func (h *History) Erase(ctx context.Context, player string) error {
	members, err := h.since(ctx, player, always)
	if err == nil {
		err = h.store.Remove(ctx, setOf(player), store.NamesOf(members)...)
	}
	if err != nil {
		return err
	}
	return h.store.Delete(ctx, checkpointKey(player))
}

// Export gives all of a player's results, a batch at a time.
func (h *History) Export(_ context.Context, player string) (any, error) {
	return account.BatchesOf(h.Reader(player).Next), nil
}
