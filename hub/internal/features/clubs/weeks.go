package clubs

import (
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

// pendingMillis is how often a week that has ended is looked at, until its last scores are in.
const pendingMillis = 10_000

func endOf(monday daily.Day) int64 { return monday.Add(6).EndsAt() }

// Rows is a week's table, as it was settled or else as it stands.
func (cs *Clubs) Rows(ctx context.Context, p *parties.Snapshot, monday daily.Day) ([]party.Row, error) {
	week := p.Week(string(monday))
	if week != nil && len(week.Others) > 0 {
		return append([]party.Row{week.Row}, week.Others...), nil
	}
	rows, _, err := cs.table(ctx, p, monday)
	if week != nil && (len(rows) == 0 || rows[0] != week.Row) {
		return []party.Row{week.Row}, err
	}
	return rows, err
}

func (cs *Clubs) table(ctx context.Context, p *parties.Snapshot, monday daily.Day) (rows []party.Row, contested bool, err error) {
	scores, err := cs.dailies.scores(ctx, p, monday)
	rows, contested = p.Table(string(monday), endOf(monday), scores)
	return rows, contested, err
}

// unsettled has the Mondays of a party's weeks that are not, up to the present one.
func unsettled(p *parties.Snapshot) (mondays []daily.Day) {
	present := daily.DayOf(p.Now).Monday()
	monday := max(daily.DayOf(p.CreatedAt).Monday(), present.Add(-7*party.MaxWeeks))
	if p.WeeksThrough != "" {
		monday = max(daily.Day(p.WeeksThrough).Add(7), present.Add(-7*party.MaxWeeks))
	}
	for ; monday < present; monday = monday.Add(7) {
		mondays = append(mondays, monday)
	}
	return append(mondays, present)
}

// Settle has a party record the weeks that are due, and gives it as it is then.
func (cs *Clubs) Settle(ctx context.Context, p *parties.Snapshot) (*parties.Snapshot, error) {
	var won []party.Week
	through, mondays := p.WeeksThrough, unsettled(p)
	for _, monday := range mondays[:len(mondays)-1] {
		if pending, err := cs.dailies.pending(ctx, p, monday); err != nil {
			return nil, err
		} else if pending {
			break
		}
		rows, contested, err := cs.table(ctx, p, monday)
		if err != nil {
			return nil, err
		}
		if through = string(monday); contested && len(rows) > 0 {
			won = append(won, party.Week{Monday: through, Row: rows[0], Others: rows[1:]})
		}
	}
	if through == p.WeeksThrough {
		return p, nil
	}
	if err := cs.parties.CountWeeks(ctx, p.Code, p.WeeksThrough, through, won); err != nil {
		return nil, err
	}
	return cs.parties.Look(ctx, p.Code)
}

func (cs *Clubs) settled(ctx context.Context, code string) (*parties.Snapshot, error) {
	p, err := cs.parties.Look(ctx, code)
	if err != nil {
		return nil, err
	}
	return cs.Settle(ctx, p)
}

func (cs *Clubs) settleDue(ctx context.Context, code string) (again int64, err error) {
	p, err := cs.settled(ctx, code)
	if errors.Is(err, parties.ErrNoParty) {
		return schedule.Done, nil
	} else if err != nil {
		return 0, err
	}
	mondays := unsettled(p)
	if len(mondays) > 1 {
		return p.Now + pendingMillis, nil
	}
	if rows, _, err := cs.table(ctx, p, mondays[0]); len(rows) == 0 {
		return schedule.Done, err
	}
	return endOf(mondays[0]), nil
}

// parting is a parties.Parting.
func (cs *Clubs) parting(ctx context.Context, code, player string) (own []party.Score, err error) {
	p, err := cs.settled(ctx, code)
	if err != nil {
		return nil, err
	}
	for _, monday := range unsettled(p) {
		scores, err := cs.dailies.scores(ctx, p, monday)
		if err != nil {
			return nil, err
		}
		if slices.Contains(p.JoinedBy(endOf(monday)-1), player) {
			own = append(own, slices.DeleteFunc(scores, func(s party.Score) bool { return s.Player != player })...)
		}
	}
	return own, nil
}
