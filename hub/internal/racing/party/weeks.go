package party

import (
	"cmp"
	"slices"
)

// A week is named by its Monday, as YYYY-MM-DD. The party knows how scores become points,
// and nothing of what was played.

// maxKept bounds the scores of people who have gone. It is two full weeks' for each member.
const maxKept = 42 * MaxMembers

// Score is a person's result in one of a week's contests.
type Score struct {
	Monday string `json:"monday"`
	// Contest names it. A week's contests come in the order of their names.
	Contest string `json:"contest"`
	Player  string `json:"player"`
	// Rank is less for a better result, and the same for an equal one.
	Rank int64 `json:"rank"`
}

// Row is a person's part in a week.
type Row struct {
	Player string `json:"player"`
	Points int    `json:"points"`
}

// Week is one that has a winner, as it was settled.
type Week struct {
	Monday string `json:"monday"`
	Row
	// Others are the rest of its table. They may be unknown.
	Others []Row `json:"others,omitempty"`
}

// counting is when weeks were settled, and the last that had been before.
type counting struct {
	at    int64
	after string
}

// Table has those with points in a week, the leader first. Each contest is a round among those who
// had joined by the week's end, whether or not they have stayed. scores are the present members'.
// It reports whether two people or more could have taken part.
func (s *State) Table(monday string, endsAt int64, scores []Score) (table []Row, contested bool) {
	series := State{Removed: s.Removed}
	for _, player := range s.JoinedBy(endsAt - 1) {
		series.Members = append(series.Members, Member{Player: player})
	}
	gone := except(s.kept, func(k Score) bool { return k.Monday != monday })
	scores = append(except(scores, func(m Score) bool { return series.Member(m.Player) == nil }), gone...)
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Or(cmp.Compare(a.Contest, b.Contest), cmp.Compare(a.Rank, b.Rank)) })
	var rank int64 // of the last racer
	for i, score := range scores {
		if i == 0 || score.Contest != scores[i-1].Contest {
			series.Results = append(series.Results, Result{})
		}
		round := &series.Results[len(series.Results)-1]
		if round.Racer(score.Player) != nil {
			continue
		}
		place := len(round.Racers) + 1
		if place > 1 && score.Rank == rank {
			place = round.Racers[place-2].Place
		}
		rank = score.Rank
		round.Racers = append(round.Racers, Racer{Member: Member{Player: score.Player}, Place: place})
	}
	standings := series.tally()
	for _, standing := range standings {
		if standing.Points > 0 {
			table = append(table, Row{standing.Player, standing.Points})
		}
	}
	return table, len(standings) > 1 || slices.ContainsFunc(gone, func(k Score) bool { return s.IsRemoved(k.Player) })
}

// Week is a settled one that has a winner, or nil.
func (s *State) Week(monday string) *Week {
	return first(s.Weeks, func(w Week) bool { return w.Monday == monday })
}

// CountWeeks settles the weeks after one Monday's, up to another's. It does nothing if
// someone else has meanwhile.
func (p *Party) CountWeeks(now int64, after, through string, won []Week) (*Event, error) {
	if p.AsOf(now).WeeksThrough != after {
		return nil, nil
	}
	return &Event{Type: weeksCounted, Through: through, Weeks: won}, nil
}

func (p fold) settle(e *Event) {
	p.unsettleAfter(e.At + clockSlack)
	p.countings = appended(p.countings, MaxWeeks, counting{e.At, p.WeeksThrough})
	p.Weeks, p.WeeksThrough = appended(p.Weeks, MaxWeeks, e.Weeks...), e.Through
}

// unsettleAfter forgets what was settled after a time.
func (s *State) unsettleAfter(at int64) {
	if i := slices.IndexFunc(s.countings, func(c counting) bool { return c.at > at }); i >= 0 {
		s.WeeksThrough, s.countings = s.countings[i].after, s.countings[:i]
		s.Weeks = except(s.Weeks, func(w Week) bool { return w.Monday > s.WeeksThrough })
	}
}

// keep takes a person's scores in place of any that they left in those contests before.
func (p fold) keep(scores []Score) {
	replaced := func(old Score) bool {
		return slices.ContainsFunc(scores, func(s Score) bool { return s.Player == old.Player && s.Contest == old.Contest })
	}
	p.kept = appended(except(p.kept, replaced), maxKept, scores...)
}
