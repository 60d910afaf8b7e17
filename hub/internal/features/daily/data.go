package daily

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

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

// Export gives a player's entries, by date and variant. Their history says which they may have.
func (l *Leaderboards) Export(ctx context.Context, player string) (any, error) {
	players, err := l.accounts.Find(ctx, player)
	if err != nil {
		return nil, err
	}
	entries, results := map[string]*model.Entry{}, l.history.Reader(player)
	for {
		games, err := results.Next(ctx)
		if len(games) == 0 {
			return entries, err
		}
		for _, game := range slices.DeleteFunc(games, func(game model.Game) bool { return game.Day == "" }) {
			key := Key{Day(game.Day), game.Variant}
			if entry, err := l.EntryOf(ctx, key, account.Player{ID: player, Name: players.Name(player)}); err != nil {
				return nil, err
			} else if entry != nil {
				entries[key.id()] = entry
			}
		}
	}
}
