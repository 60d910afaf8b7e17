package daily

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
)

// Leaderboards is safe for concurrent use.
type Leaderboards struct {
	store    store.Store
	accounts *account.Accounts
	// history says which leaderboards a player is on, so it is written first.
	history *history.History
	now     func() int64
	// closing has the challenges whose winner is yet to be settled.
	closing schedule.Schedule
}

// NewLeaderboards makes a Leaderboards. now is the shared time.
func NewLeaderboards(s store.Store, sweeper *schedule.Sweeper, accounts *account.Accounts, h *history.History, now func() int64) *Leaderboards {
	l := &Leaderboards{s, accounts, h, now, schedule.Schedule{Store: s, Name: "daily/closing"}}
	sweeper.Add(l.closing, l.settle)
	return l
}

// RaceFinished is a subscriber. An attempt counts unless the server's host closed it or
// struck it off, or its player is banned or gone.
func (l *Leaderboards) RaceFinished(ctx context.Context, room *model.Room) error {
	if room.Day == "" {
		return nil
	}
	key, seat := KeyOf(room), room.Seats[0]
	if _, struck, err := store.Score(ctx, l.store, key.name("struck"), seat.Player); err != nil {
		return err
	} else if struck || room.WasClosed() {
		return l.remove(ctx, key, seat.Player)
	}
	players, err := l.accounts.Find(ctx, seat.Player)
	if p := players[seat.Player]; p == nil || p.Banned {
		return err
	}
	return l.Add(ctx, key, seat.Player, seat.Peak(), !seat.ByPerson())
}

// Add puts a player's result on a leaderboard, in place of any that they had.
func (l *Leaderboards) Add(ctx context.Context, key Key, player string, peak model.Step, scripted bool) error {
	member := store.Member{Name: player, Score: key.score(peak)}
	if scripted {
		member.Score += scriptedScore
	}
	if err := l.store.Add(ctx, key.name("board"), member); err != nil {
		return err
	}
	return l.changed(ctx, key)
}

// Remove strikes a player's entry off a leaderboard for good, and reports whether there
// was one. Their attempt stays used.
func (l *Leaderboards) Remove(ctx context.Context, key Key, player string) (found bool, err error) {
	if _, found, err := store.Score(ctx, l.store, key.name("board"), player); !found {
		return false, err
	}
	if err := l.store.Add(ctx, key.name("struck"), store.Member{Name: player}); err != nil {
		return false, err
	}
	return true, l.remove(ctx, key, player)
}

func (l *Leaderboards) remove(ctx context.Context, key Key, player string) error {
	if _, found, err := store.Score(ctx, l.store, key.name("board"), player); !found {
		return err
	}
	if err := l.store.Remove(ctx, key.name("board"), player); err != nil {
		return err
	}
	return l.changed(ctx, key)
}

// Public is a challenge's ranking of everyone.
func (l *Leaderboards) Public(key Key) Board {
	return Board{key, paging.Stored{Store: l.store, Name: key.name("board")}}
}

// Among is a challenge's ranking of some players, as it is now.
func (l *Leaderboards) Among(ctx context.Context, key Key, players ...string) (Board, error) {
	members, err := l.store.Scores(ctx, key.name("board"), players...)
	return Board{key, paging.Of(members)}, err
}

// Entries is a board's Page, with names.
func (l *Leaderboards) Entries(ctx context.Context, board Board, skip, limit int) (entries []model.Entry, next int, err error) {
	if entries, next, err = board.Page(ctx, skip, limit); err != nil || len(entries) == 0 {
		return entries, next, err
	}
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.Player
	}
	players, err := l.accounts.Find(ctx, ids...)
	for i, id := range ids {
		entries[i].Name = players.Name(id)
	}
	return entries, next, err
}

// EntryOf is a player's own entry among everyone's, or nil.
func (l *Leaderboards) EntryOf(ctx context.Context, key Key, who account.Player) (*model.Entry, error) {
	score, found, err := store.Score(ctx, l.store, key.name("board"), who.ID)
	if !found {
		return nil, err
	}
	ahead, err := l.Public(key).Count(ctx, score)
	entry := key.entry(store.Member{Name: who.ID, Score: score}, ahead)
	entry.Name = who.Name
	return &entry, err
}
