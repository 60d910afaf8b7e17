package clubs

import (
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

// pendingMillis is how often a week that has ended is looked at, until its last scores are in.
const pendingMillis = 10_000

// Source is where a week's scores come from. A week is named by its Monday.
type Source interface {
	// Scores has those of the party's present members.
	Scores(ctx context.Context, p *parties.Snapshot, monday daily.Day) ([]party.Score, error)
	// Pending reports whether a week that has ended can still get one.
	Pending(ctx context.Context, p *parties.Snapshot, monday daily.Day) (bool, error)
}

// Weeks has each party record its weeks as they end. It is safe for concurrent use.
type Weeks struct {
	parties *parties.Parties
	source  Source
	// due has the parties with scores that are not settled.
	due schedule.Schedule
}

// NewWeeks makes a Weeks.
func NewWeeks(s store.Store, sweeper *schedule.Sweeper, ps *parties.Parties, source Source) *Weeks {
	w := &Weeks{ps, source, schedule.Schedule{Store: s, Name: "party-weeks"}}
	sweeper.Add(w.due, w.settleDue)
	ps.BeforeMembersChange(w.parting)
	return w
}

func endOf(monday daily.Day) int64 { return monday.Add(6).EndsAt() }

// Scored has a player's parties settle a week when it ends, whether or not anyone looks.
func (w *Weeks) Scored(ctx context.Context, player string, monday daily.Day) error {
	codes, err := w.parties.Codes(ctx, player)
	for i := 0; i < len(codes) && err == nil; i++ {
		err = w.due.AddIfMissing(ctx, codes[i], endOf(monday))
	}
	return err
}

// Rows is a week's table, as it was settled or else as it stands.
func (w *Weeks) Rows(ctx context.Context, p *parties.Snapshot, monday daily.Day) ([]party.Row, error) {
	week := p.Week(string(monday))
	if week != nil && len(week.Others) > 0 {
		return append([]party.Row{week.Row}, week.Others...), nil
	}
	rows, _, err := w.table(ctx, p, monday)
	if week != nil && (len(rows) == 0 || rows[0] != week.Row) {
		return []party.Row{week.Row}, err
	}
	return rows, err
}

func (w *Weeks) table(ctx context.Context, p *parties.Snapshot, monday daily.Day) (rows []party.Row, contested bool, err error) {
	scores, err := w.source.Scores(ctx, p, monday)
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
func (w *Weeks) Settle(ctx context.Context, p *parties.Snapshot) (*parties.Snapshot, error) {
	var won []party.Week
	through, mondays := p.WeeksThrough, unsettled(p)
	for _, monday := range mondays[:len(mondays)-1] {
		if pending, err := w.source.Pending(ctx, p, monday); err != nil {
			return nil, err
		} else if pending {
			break
		}
		rows, contested, err := w.table(ctx, p, monday)
		if err != nil {
			return nil, err
		}
		through = string(monday)
		if contested && len(rows) > 0 {
			won = append(won, party.Week{Monday: through, Row: rows[0], Others: rows[1:]})
		}
	}
	if through == p.WeeksThrough {
		return p, nil
	}
	if err := w.parties.CountWeeks(ctx, p.Code, p.WeeksThrough, through, won); err != nil {
		return nil, err
	}
	return w.parties.Look(ctx, p.Code)
}

func (w *Weeks) settled(ctx context.Context, code string) (*parties.Snapshot, error) {
	p, err := w.parties.Look(ctx, code)
	if err != nil {
		return nil, err
	}
	return w.Settle(ctx, p)
}

func (w *Weeks) settleDue(ctx context.Context, code string) (again int64, err error) {
	p, err := w.settled(ctx, code)
	if errors.Is(err, parties.ErrNoParty) {
		return schedule.Done, nil
	} else if err != nil {
		return 0, err
	}
	mondays := unsettled(p)
	if len(mondays) > 1 {
		return p.Now + pendingMillis, nil
	}
	if rows, _, err := w.table(ctx, p, mondays[0]); len(rows) == 0 {
		return schedule.Done, err
	}
	return endOf(mondays[0]), nil
}

// parting is a parties.Parting.
func (w *Weeks) parting(ctx context.Context, code, player string) (own []party.Score, err error) {
	p, err := w.settled(ctx, code)
	if err != nil {
		return nil, err
	}
	for _, monday := range unsettled(p) {
		scores, err := w.source.Scores(ctx, p, monday)
		if err != nil {
			return nil, err
		}
		if slices.Contains(p.JoinedBy(endOf(monday)-1), player) {
			own = append(own, slices.DeleteFunc(scores, func(s party.Score) bool { return s.Player != player })...)
		}
	}
	return own, nil
}
