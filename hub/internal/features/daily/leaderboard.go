package daily

import (
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// A leaderboard is a sorted set of players. A score holds the whole result, so
// that the set's order is the ranking: cards short of a win, then the
// milliseconds taken to reach that, then the moves.
const (
	movesBits = 15
	milliBits = 22
)

// Entry is a row of a leaderboard. Its JSON is the protocol's.
type Entry struct {
	Place  int    `json:"place"`
	Player string `json:"player"`
	Name   string `json:"name"`
	Best   int    `json:"best"`
	Won    bool   `json:"won"`
	Milli  int64  `json:"ms"`
	Moves  int    `json:"moves"`
	Score  int    `json:"score"`
	// Room is the attempt's code, for a viewer who may see it.
	Room string `json:"room,omitempty"`
}

// Leaderboards is safe for concurrent use.
type Leaderboards struct {
	store    store.Store
	accounts *account.Accounts
	// history says which leaderboards a player is on, so it is written first.
	history *history.History
	now     func() int64
}

// NewLeaderboards makes a Leaderboards. now is the shared time.
func NewLeaderboards(s store.Store, accounts *account.Accounts, h *history.History, now func() int64) *Leaderboards {
	return &Leaderboards{s, accounts, h, now}
}

func (k Key) board() string { return k.name("board") }

func (k Key) rank(peak race.Step) int64 {
	return (int64(k.Variant.Cards()-peak.Best)<<milliBits|peak.Milli)<<movesBits | int64(peak.Moves)
}

func (k Key) entry(member store.Member, place int, name string) Entry {
	e := Entry{
		Place: place, Player: member.Name, Name: name,
		Best:  k.Variant.Cards() - int(member.Score>>(milliBits+movesBits)),
		Milli: member.Score >> movesBits & (1<<milliBits - 1),
		Moves: int(member.Score & (1<<movesBits - 1)),
	}
	e.Won, e.Score = e.Best == k.Variant.Cards(), k.Variant.Score(e.Best, e.Moves, time.Duration(e.Milli)*time.Millisecond)
	return e
}

// RaceFinished is a subscriber. An attempt counts unless the server's host closed
// it, or its player is banned or gone.
func (l *Leaderboards) RaceFinished(ctx context.Context, room *race.Summary) error {
	if room.Day == "" || room.Seats[0].Reason == race.Closed {
		return nil
	}
	seat := room.Seats[0]
	players, err := l.accounts.Find(ctx, seat.Player)
	if p := players[seat.Player]; p == nil || p.Banned {
		return err
	}
	return l.Add(ctx, KeyOf(room), seat.Player, seat.Peak)
}

// Add puts a player's result on a leaderboard. Doing it again changes nothing.
func (l *Leaderboards) Add(ctx context.Context, key Key, player string, peak race.Step) error {
	return l.store.Add(ctx, key.board(), store.Member{Name: player, Score: key.rank(peak)})
}

// Remove takes a player's entry off a leaderboard, and reports whether there
// was one. Their attempt stays used.
func (l *Leaderboards) Remove(ctx context.Context, key Key, player string) (bool, error) {
	_, found, err := l.store.Score(ctx, key.board(), player)
	if !found {
		return false, err
	}
	return true, l.store.Remove(ctx, key.board(), player)
}

// Count is the number of entries.
func (l *Leaderboards) Count(ctx context.Context, key Key) (int, error) {
	return l.store.Count(ctx, key.board(), store.MaxScore)
}

// Entries gives a page of a leaderboard, and where the next begins, 0 if this
// is the last. Equal results share a place.
func (l *Leaderboards) Entries(ctx context.Context, key Key, skip, limit int) (entries []Entry, next int, err error) {
	members, err := l.store.Range(ctx, key.board(), skip, limit+1)
	if err != nil || len(members) == 0 {
		return []Entry{}, 0, err
	}
	if len(members) > limit {
		members, next = members[:limit], skip+limit
	}
	ids := make([]string, len(members))
	for i, member := range members {
		ids[i] = member.Name
	}
	players, err := l.accounts.Find(ctx, ids...)
	if err != nil {
		return nil, 0, err
	}
	ahead, err := l.store.Count(ctx, key.board(), members[0].Score)
	for i, member := range members {
		if i > 0 && member.Score != members[i-1].Score {
			ahead = skip + i
		}
		entries = append(entries, key.entry(member, ahead+1, players.Name(member.Name)))
	}
	return entries, next, err
}

// EntryOf is a player's own entry, or nil.
func (l *Leaderboards) EntryOf(ctx context.Context, key Key, who account.Player) (*Entry, error) {
	score, found, err := l.store.Score(ctx, key.board(), who.ID)
	if !found {
		return nil, err
	}
	ahead, err := l.store.Count(ctx, key.board(), score)
	return new(key.entry(store.Member{Name: who.ID, Score: score}, ahead+1, who.Name)), err
}

// Cursors marks places in a leaderboard.
func (l *Leaderboards) Cursors(key Key) paging.Cursors { return paging.In(l.store, key.board()) }
