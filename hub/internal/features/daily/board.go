package daily

import (
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// A leaderboard is a sorted set of players. A score holds the whole result, so
// that the set's order is the ranking: whether it was scripted, cards short of a
// win, the milliseconds taken to reach that, and then the moves.
const (
	movesBits = 15
	milliBits = 22
	cardsBits = 7

	scriptedScore = 1 << (cardsBits + milliBits + movesBits)
)

// Entry is a row of a leaderboard. Its JSON is the protocol's.
type Entry struct {
	// Place is 0 for a Scripted entry.
	Place    int    `json:"place"`
	Player   string `json:"player"`
	Name     string `json:"name"`
	Best     int    `json:"best"`
	Won      bool   `json:"won"`
	Milli    int64  `json:"ms"`
	Moves    int    `json:"moves"`
	Score    int    `json:"score"`
	Scripted bool   `json:"scripted,omitempty"`
	Bot      bool   `json:"bot,omitempty"`
	// Room is the attempt's code, for a viewer who may see it.
	Room string `json:"room,omitempty"`
}

func (k Key) score(peak race.Step) int64 {
	return (int64(k.Variant.Cards()-peak.Best)<<milliBits|peak.Milli)<<movesBits | int64(peak.Moves)
}

// Rank is less for a better entry, and the same for an equal one.
func (k Key) Rank(e Entry) int64 {
	return k.score(race.Step{Milli: e.Milli, Moves: e.Moves, Best: e.Best})
}

// Board is a challenge's ranking of everyone, or of some players.
type Board struct {
	Key
	paging.Set
}

// People counts the entries that have a place.
func (b Board) People(ctx context.Context) (int, error) { return b.Count(ctx, scriptedScore) }

// Page gives some entries without their names, and where the next page begins, 0 if this
// is the last. Equal results share a place.
func (b Board) Page(ctx context.Context, skip, limit int) (entries []Entry, next int, err error) {
	members, err := b.Range(ctx, skip, limit+1)
	if err != nil || len(members) == 0 {
		return []Entry{}, 0, err
	}
	if len(members) > limit {
		members, next = members[:limit], skip+limit
	}
	ahead, err := b.Count(ctx, members[0].Score)
	for i, member := range members {
		if i > 0 && member.Score != members[i-1].Score {
			ahead = skip + i
		}
		entries = append(entries, b.entry(member, ahead))
	}
	return entries, next, err
}

func (k Key) entry(member store.Member, ahead int) Entry {
	e := Entry{
		Player: member.Name, Bot: race.IsBot(member.Name), Scripted: member.Score >= scriptedScore,
		Best:  k.Variant.Cards() - int(member.Score>>(milliBits+movesBits)&(1<<cardsBits-1)),
		Milli: member.Score >> movesBits & (1<<milliBits - 1),
		Moves: int(member.Score & (1<<movesBits - 1)),
	}
	if !e.Scripted {
		e.Place = ahead + 1
	}
	e.Won, e.Score = e.Best == k.Variant.Cards(), k.Variant.Score(e.Best, e.Moves, time.Duration(e.Milli)*time.Millisecond)
	return e
}
