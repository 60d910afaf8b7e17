package clubs

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

const (
	// mostUncounted bounds how far back the weeks of a party that nobody looked at are counted.
	mostUncounted = 12
	// grace lets a week's last results be written, though their node has died.
	grace = 2 * time.Minute
)

func closesAt(monday daily.Day) int64 { return monday.Add(6).ClosesAt() }

// standings counts each deal of a week as a party's round, among those who had joined by its end.
func standings(p *parties.Snapshot, monday daily.Day, days map[daily.Day][][]daily.Entry) []party.Standing {
	var series party.State
	for _, player := range p.People(monday.Add(6).EndsAt() - 1) {
		series.Members = append(series.Members, *p.Member(player))
	}
	for _, day := range slices.Sorted(maps.Keys(days)) {
		for _, entries := range days[day] {
			series.Results = append(series.Results, roundOf(&series, entries))
		}
	}
	return slices.DeleteFunc(series.Standings(), func(s party.Standing) bool { return s.Points == 0 })
}

func roundOf(series *party.State, entries []daily.Entry) (round party.Result) {
	first := 0
	for _, entry := range entries {
		if member := series.Member(entry.Player); member != nil && !entry.Scripted {
			if len(round.Racers) == 0 {
				first = entry.Place
			}
			round.Racers = append(round.Racers, party.Racer{Member: *member, Place: entry.Place - first + 1})
		}
	}
	return round
}

// Settle has a party record who won the weeks that have closed since it last did, and gives it
// as it is then. A week needs two members for a winner.
func (cs *Clubs) Settle(ctx context.Context, p *parties.Snapshot) (*parties.Snapshot, error) {
	last := daily.DayOf(p.Now).Monday().Add(-7)
	if p.Now < closesAt(last)+grace.Milliseconds() {
		last = last.Add(-7)
	}
	monday := max(daily.DayOf(p.CreatedAt).Monday(), last.Add(-7*(mostUncounted-1)))
	if p.WeeksThrough != "" {
		monday = max(monday, daily.Day(p.WeeksThrough).Add(7))
	}
	if monday > last {
		return p, nil
	}
	var won []party.Week
	for ; monday <= last; monday = monday.Add(7) {
		if len(p.People(monday.Add(6).EndsAt()-1)) < 2 {
			continue
		}
		days, err := cs.week(ctx, p, monday)
		if err != nil {
			return nil, err
		}
		if table := standings(p, monday, days); len(table) > 0 {
			won = append(won, party.Week{Monday: string(monday), Player: table[0].Player, Points: table[0].Points})
		}
	}
	if err := cs.parties.CountWeeks(ctx, p.Code, p.WeeksThrough, string(last), won); err != nil {
		return nil, err
	}
	return cs.parties.Look(ctx, p.Code)
}
