package daily

import (
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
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

func (k Key) score(peak model.Step) int64 {
	return (int64(k.Variant.Cards()-peak.Best)<<milliBits|peak.Milli)<<movesBits | int64(peak.Moves)
}

// Rank is less for a better entry, and the same for an equal one.
func (k Key) Rank(e model.Entry) int64 {
	return k.score(model.Step{Milli: e.Milli, Moves: e.Moves, Best: e.Best})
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
func (b Board) Page(ctx context.Context, skip, limit int) (entries []model.Entry, next int, err error) {
	members, err := b.Range(ctx, skip, limit+1)
	if err != nil || len(members) == 0 {
		return []model.Entry{}, 0, err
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

func (k Key) entry(member store.Member, ahead int) model.Entry {
	e := model.Entry{
		Player: member.Name, Bot: model.IsBot(member.Name), Scripted: member.Score >= scriptedScore,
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
