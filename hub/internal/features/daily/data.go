package daily

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/rules"
)

// keysOf has the challenges that a player may have an entry in: those in their
// history, and those that an attempt can be ending in just now.
func (l *Leaderboards) keysOf(ctx context.Context, player string) (map[Key]bool, error) {
	games, err := l.history.Games(ctx, player)
	if err != nil {
		return nil, err
	}
	keys, today := map[Key]bool{}, DayOf(l.now())
	for _, variant := range rules.Variants() {
		keys[Key{today, variant}], keys[Key{today.Add(-1), variant}] = true, true
	}
	for _, game := range games {
		if game.Day != "" {
			keys[Key{Day(game.Day), game.Variant}] = true
		}
	}
	return keys, nil
}

// Erase takes a player off every leaderboard.
func (l *Leaderboards) Erase(ctx context.Context, player string) error {
	keys, err := l.keysOf(ctx, player)
	for key := range keys {
		if _, err := l.Remove(ctx, key, player); err != nil {
			return err
		}
	}
	return err
}

// Export gives a player's entries, by date and variant.
func (l *Leaderboards) Export(ctx context.Context, player string) (any, error) {
	players, err := l.accounts.Find(ctx, player)
	if err != nil {
		return nil, err
	}
	keys, err := l.keysOf(ctx, player)
	entries := map[string]*Entry{}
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
