// Package history keeps each player's results, which outlive their rooms.
package history

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

const readBatch = 1000

// Game is one player's result, as stored.
type Game struct {
	Code    string        `json:"code"`
	Kind    string        `json:"kind"`
	Variant rules.Variant `json:"variant"`
	Day     string        `json:"day,omitempty"`
	At      int64         `json:"at"`
	// Known is set for a chosen seed, which may have been played before.
	Known bool `json:"known,omitempty"`
	Seats int  `json:"seats"`
	Place int  `json:"place"`
	// First is set for the one winner of a race.
	First bool  `json:"first,omitempty"`
	Best  int   `json:"best"`
	Milli int64 `json:"ms"`
	Moves int   `json:"moves"`
	Score int   `json:"score"`
	// Goal is 0 for the whole deal. HeadStart counted towards it.
	Goal      int `json:"goal,omitempty"`
	HeadStart int `json:"headStart,omitempty"`
}

// History is safe for concurrent use. Each player has sorted sets, newest first,
// whose members are the results themselves: so writing one twice counts it once.
type History struct {
	store    store.Store
	accounts *account.Accounts
}

// New makes a History.
func New(s store.Store, accounts *account.Accounts) *History { return &History{s, accounts} }

// sets are a player's results on the whole deal, and their others: a node that knows
// no goals would take those wins for losses.
func sets(player string) [2]string { return [2]string{"games/" + player, "games2/" + player} }

// RaceFinished is a subscriber. Bots, ghosts and erased players get no result.
func (h *History) RaceFinished(ctx context.Context, room *race.Summary) error {
	people := room.People()
	ids := make([]string, len(people))
	for i, seat := range people {
		ids[i] = seat.Player
	}
	players, err := h.accounts.Find(ctx, ids...)
	for _, seat := range people {
		if err == nil && players[seat.Player] != nil {
			err = h.add(ctx, room, seat)
		}
	}
	return err
}

func (h *History) add(ctx context.Context, room *race.Summary, seat race.SeatSummary) error {
	game, err := json.Marshal(Game{
		Code: room.Code, Kind: string(room.Kind), Variant: room.Options.Variant, Day: room.Day, At: room.OverAt,
		Known: room.Options.Seed != "", Seats: len(room.Seats), Place: seat.Place, First: seat.First,
		Best: seat.Peak.Best, Milli: seat.EndedMilli, Moves: seat.N, Score: seat.Score, Goal: room.Options.Goal, HeadStart: seat.HeadStart.Cards,
	})
	if err != nil {
		return err
	}
	set := sets(seat.Player)[min(room.Options.Goal+seat.HeadStart.Cards, 1)]
	return h.store.Add(ctx, set, store.Member{Name: string(game), Score: -room.OverAt})
}

// Games gives all of a player's results, newest first.
func (h *History) Games(ctx context.Context, player string) (games []Game, err error) {
	for _, set := range sets(player) {
		members, err := h.members(ctx, set)
		if err != nil {
			return nil, err
		}
		for _, member := range members {
			var game Game
			if err := json.Unmarshal([]byte(member), &game); err != nil || !slices.Contains(rules.Variants(), game.Variant) {
				return nil, fmt.Errorf("%w: a result of player %s", store.ErrDamaged, player)
			}
			games = append(games, game)
		}
	}
	slices.SortStableFunc(games, func(a, b Game) int { return cmp.Compare(b.At, a.At) })
	// A failover can undo a finish: the result that came later stands.
	seen := map[string]bool{}
	return slices.DeleteFunc(games, func(game Game) (again bool) {
		again, seen[game.Code] = seen[game.Code], true
		return again
	}), nil
}

func (h *History) members(ctx context.Context, set string) (names []string, err error) {
	for {
		batch, err := h.store.Range(ctx, set, len(names), readBatch)
		for _, member := range batch {
			names = append(names, member.Name)
		}
		if err != nil || len(batch) < readBatch {
			return names, err
		}
	}
}

// Erase removes all of a player's results.
func (h *History) Erase(ctx context.Context, player string) error {
	for _, set := range sets(player) {
		members, err := h.members(ctx, set)
		if err == nil {
			err = h.store.Remove(ctx, set, members...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Export gives all of a player's results.
func (h *History) Export(ctx context.Context, player string) (any, error) {
	return h.Games(ctx, player)
}
