package daily

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// keysOf has the challenges that a player may have an entry in: those in their history.
func (l *Leaderboards) keysOf(ctx context.Context, player string) (map[Key]bool, error) {
	keys, results := map[Key]bool{}, l.history.Reader(player)
	for {
		games, err := results.Next(ctx)
		if len(games) == 0 {
			return keys, err
		}
		for _, game := range games {
			if game.Day != "" {
				keys[Key{Day(game.Day), game.Variant}] = true
			}
		}
	}
}

// Erase takes a player off the leaderboards of the days that are open. A day that has
// closed is settled, and its entry stays with no name.
func (l *Leaderboards) Erase(ctx context.Context, player string) error {
	today := DayOf(l.now())
	for _, day := range []Day{today.Add(-1), today} {
		for _, variant := range rules.Variants() {
			if l.now() >= day.ClosesAt() {
				continue
			}
			if err := l.remove(ctx, Key{day, variant}, player); err != nil {
				return err
			}
		}
	}
	return nil
}

// Export gives a player's entries, by date and variant.
func (l *Leaderboards) Export(ctx context.Context, player string) (any, error) {
	players, err := l.accounts.Find(ctx, player)
	if err != nil {
		return nil, err
	}
	keys, err := l.keysOf(ctx, player)
	entries := map[string]*model.Entry{}
	for key := range keys {
		entry, err := l.EntryOf(ctx, key, account.Player{ID: player, Name: players.Name(player)})
		if err != nil {
			return nil, err
		}
		if entry != nil {
			entries[string(key.Day)+"/"+string(key.Variant)] = entry
		}
	}
	return entries, err
}
