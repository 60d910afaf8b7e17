// Package history keeps each player's results, which outlive their rooms.
package history

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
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
}

// Book is safe for concurrent use. Each player has a sorted set, newest first,
// whose members are the results themselves: so writing one twice counts it once.
type Book struct{ Store store.Store }

func set(player string) string { return "games/" + player }

// Record writes a seat's result in a finished room.
func (b Book) Record(ctx context.Context, room *race.Room, seat *race.Seat) error {
	game, err := json.Marshal(Game{
		Code: room.Code, Kind: string(room.Kind), Variant: room.Options.Variant, Day: room.Deal.Day, At: room.OverAt,
		Known: room.Options.Seed != "", Seats: len(room.Seats), Place: room.Place(seat), First: room.Winner() == seat,
		Best: seat.Best(), Milli: seat.EndedMilli, Moves: seat.N(), Score: seat.Score(),
	})
	if err != nil {
		return err
	}
	return b.Store.Add(ctx, set(seat.Player), store.Member{Name: string(game), Score: -room.OverAt})
}

// Games gives all of a player's results, newest first.
func (b Book) Games(ctx context.Context, player string) (games []Game, err error) {
	members, err := b.members(ctx, player)
	// A failover can undo a finish: the result that came later stands.
	seen := map[string]bool{}
	for _, member := range members {
		var game Game
		if err := json.Unmarshal([]byte(member), &game); err != nil || !slices.Contains(rules.Variants(), game.Variant) {
			return nil, fmt.Errorf("%w: a result of player %s", store.ErrDamaged, player)
		}
		if !seen[game.Code] {
			games, seen[game.Code] = append(games, game), true
		}
	}
	return games, err
}

func (b Book) members(ctx context.Context, player string) (names []string, err error) {
	for {
		batch, err := b.Store.Range(ctx, set(player), len(names), readBatch)
		for _, member := range batch {
			names = append(names, member.Name)
		}
		if err != nil || len(batch) < readBatch {
			return names, err
		}
	}
}

// Erase removes all of a player's results.
func (b Book) Erase(ctx context.Context, player string) error {
	members, err := b.members(ctx, player)
	if err != nil {
		return err
	}
	return b.Store.Remove(ctx, set(player), members...)
}

// Current is the list of rooms in which a player has yet to finish.
func (b Book) Current(player string) lobby.List {
	return lobby.List{Store: b.Store, Set: "current/" + player, Belongs: func(room visibility.Scene) bool {
		seat := room.SeatOf(player)
		return seat != nil && !seat.Done() && !room.Over()
	}}
}
