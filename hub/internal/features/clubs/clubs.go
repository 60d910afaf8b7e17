// Package clubs ranks a party's members in the daily: by the day, and by the week.
// It reads the public leaderboards, so members need do nothing but play.
package clubs

import (
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/rules"
)

const (
	// A closed day changes only by moderation, so a node reads it again only this often.
	closedMillis = 60_000
	keptDays     = 4096
)

// Clubs is safe for concurrent use.
type Clubs struct {
	parties      *parties.Parties
	challenges   *daily.Challenges
	leaderboards *daily.Leaderboards
	closed       *lru.Cache[dayKey, results]
}

type dayKey struct {
	party   string
	version int
	day     daily.Day
}

// results has the members' entries in each variant, in the order of rules.Variants.
type results struct {
	entries [][]daily.Entry
	readAt  int64
}

// New makes a Clubs.
func New(ps *parties.Parties, challenges *daily.Challenges, leaderboards *daily.Leaderboards) *Clubs {
	closed, _ := lru.New[dayKey, results](keptDays) // fails only for a size below 1
	return &Clubs{ps, challenges, leaderboards, closed}
}

// Table is how a party's members stand on a day, and in its week.
type Table struct {
	// Entries has each variant's, in the order of rules.Variants, and without names. Others may hold the same.
	Entries [][]daily.Entry
	// Playing are in the middle of an attempt, and Absent were members by the day's end and made none.
	Playing, Absent []string
	// Week has those with points, the leader first.
	Week []party.Standing
}

// Board ranks a party's members in one challenge.
func (cs *Clubs) Board(ctx context.Context, p *parties.Snapshot, key daily.Key) (daily.Board, error) {
	return cs.leaderboards.Among(ctx, key, p.People(p.Now)...)
}

// Table is that of the day that some challenges are all of.
func (cs *Clubs) Table(ctx context.Context, p *parties.Snapshot, challenges []daily.Challenge) (t Table, err error) {
	day := challenges[0].Day
	days, err := cs.week(ctx, p, day.Monday())
	if err != nil {
		return t, err
	}
	t.Entries, t.Week = days[day], standings(p, day.Monday(), days)
	var playing []string
	for i := 0; i < len(challenges) && p.Now < day.ClosesAt(); i++ {
		some, err := cs.challenges.PlayingAmong(ctx, challenges[i], p.People(p.Now))
		if err != nil {
			return t, err
		}
		playing = append(playing, some...)
	}
	entries := slices.Concat(t.Entries...)
	for _, player := range p.People(day.EndsAt() - 1) {
		if slices.Contains(playing, player) {
			t.Playing = append(t.Playing, player)
		} else if !slices.ContainsFunc(entries, func(e daily.Entry) bool { return e.Player == player }) {
			t.Absent = append(t.Absent, player)
		}
	}
	return t, nil
}

// week has the results of each of its days that has begun.
func (cs *Clubs) week(ctx context.Context, p *parties.Snapshot, monday daily.Day) (map[daily.Day][][]daily.Entry, error) {
	days := map[daily.Day][][]daily.Entry{}
	for day := monday; day < monday.Add(7) && day <= cs.challenges.Today(); day = day.Add(1) {
		key := dayKey{p.Code, p.Version, day}
		read, known := cs.closed.Get(key)
		if !known || p.Now-read.readAt >= closedMillis {
			var err error
			if read, err = cs.read(ctx, p, day); err != nil {
				return nil, err
			} else if p.Now >= day.ClosesAt() {
				cs.closed.Add(key, read)
			}
		}
		days[day] = read.entries
	}
	return days, nil
}

func (cs *Clubs) read(ctx context.Context, p *parties.Snapshot, day daily.Day) (results, error) {
	read := results{readAt: p.Now}
	for _, variant := range rules.Variants() {
		board, err := cs.Board(ctx, p, daily.Key{Day: day, Variant: variant})
		if err != nil {
			return read, err
		}
		entries, _, err := board.Page(ctx, 0, party.MaxMembers)
		if err != nil {
			return read, err
		}
		read.entries = append(read.entries, entries)
	}
	return read, nil
}
