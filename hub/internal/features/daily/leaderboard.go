package daily

import (
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// A leaderboard is a sorted set of players. A score holds the whole result, so
// that the set's order is the ranking: cards short of a win, then the
// milliseconds taken to reach that, then the moves.
const (
	movesBits = 15
	milliBits = 22
)

// Board is the leaderboard's name in the store.
func (k Key) Board() string { return k.name("board") }

func (k Key) rank(peak race.Step) int64 {
	return (int64(k.Variant.Cards()-peak.Best)<<milliBits|peak.Milli)<<movesBits | int64(peak.Moves)
}

func (k Key) entry(member store.Member, place int, who *account.Player) views.Entry {
	e := views.Entry{
		Place: place, Player: member.Name, Name: account.NameOf(who),
		Best:  k.Variant.Cards() - int(member.Score>>(milliBits+movesBits)),
		Milli: member.Score >> movesBits & (1<<milliBits - 1),
		Moves: int(member.Score & (1<<movesBits - 1)),
	}
	e.Won, e.Score = e.Best == k.Variant.Cards(), k.Variant.Score(e.Best, e.Moves, time.Duration(e.Milli)*time.Millisecond)
	return e
}

// Enrol puts a player's result on a leaderboard. Doing it again changes nothing.
func (s *Service) Enrol(ctx context.Context, key Key, player string, peak race.Step) error {
	return s.Store.Add(ctx, key.Board(), store.Member{Name: player, Score: key.rank(peak)})
}

// Strike takes a player's entry off a leaderboard, and reports whether there
// was one. Their attempt stays used.
func (s *Service) Strike(ctx context.Context, key Key, player string) (bool, error) {
	_, found, err := s.Store.Score(ctx, key.Board(), player)
	if !found {
		return false, err
	}
	return true, s.Store.Remove(ctx, key.Board(), player)
}

// Count is the number of entries.
func (s *Service) Count(ctx context.Context, key Key) (int, error) {
	return s.Store.Count(ctx, key.Board(), store.MaxScore)
}

// Entries gives a page of a leaderboard, and where the next begins, 0 if this
// is the last. Equal results share a place.
func (s *Service) Entries(ctx context.Context, key Key, skip, limit int) (entries []views.Entry, next int, err error) {
	members, err := s.Store.Range(ctx, key.Board(), skip, limit+1)
	if err != nil || len(members) == 0 {
		return []views.Entry{}, 0, err
	}
	if len(members) > limit {
		members, next = members[:limit], skip+limit
	}
	ids := make([]string, len(members))
	for i, member := range members {
		ids[i] = member.Name
	}
	players, err := s.Players.Find(ctx, ids...)
	if err != nil {
		return nil, 0, err
	}
	ahead, err := s.Store.Count(ctx, key.Board(), members[0].Score)
	for i, member := range members {
		if i > 0 && member.Score != members[i-1].Score {
			ahead = skip + i
		}
		entries = append(entries, key.entry(member, ahead+1, players[member.Name]))
	}
	return entries, next, err
}

// EntryOf is a player's own entry, or nil.
func (s *Service) EntryOf(ctx context.Context, key Key, who *account.Player) (*views.Entry, error) {
	score, found, err := s.Store.Score(ctx, key.Board(), who.ID)
	if !found {
		return nil, err
	}
	ahead, err := s.Store.Count(ctx, key.Board(), score)
	return new(key.entry(store.Member{Name: who.ID, Score: score}, ahead+1, who)), err
}

// Playing is the list of attempts in progress.
func (s *Service) Playing() lobby.List {
	return lobby.List{Store: s.Store, Set: "daily/playing", Belongs: func(room visibility.Scene) bool { return room.Phase == race.Racing }}
}
