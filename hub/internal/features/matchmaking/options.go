package matchmaking

import (
	"cmp"
	"context"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/model"
)

// Configure changes a waiting room's options at its host's request.
func (m *Matchmaker) Configure(ctx context.Context, code, host string, changes race.Request) error {
	return m.configure(ctx, code, func(r *race.Room) (model.Options, error) {
		options, err := changes.Change(r.Options)
		if err != nil {
			return options, cmp.Or(r.As(host).MayConfigure(r.Options), err)
		}
		return options, r.As(host).MayConfigure(options)
	})
}

// ConfigureRound gives a waiting round its party's options.
func (m *Matchmaker) ConfigureRound(ctx context.Context, code string, options model.Options) error {
	return m.configure(ctx, code, func(*race.Room) (model.Options, error) { return options, nil })
}

// configure finds a new deal, and the bots' games on it, if the options call for one.
func (m *Matchmaker) configure(ctx context.Context, code string, wanted func(*race.Room) (model.Options, error)) error {
	var from model.Options
	var terms race.Terms
	var opponents []race.Entrant
	err := m.rooms.Read(ctx, code, func(r *race.Room) (refused error) {
		from, opponents = r.Options, botsOf(r)
		terms.Options, refused = wanted(r)
		return refused
	})
	if err != nil {
		return err
	}
	if !from.SameDeal(terms.Options) {
		setup, err := m.deal(ctx, race.Setup{Options: terms.Options}, opponents)
		if err != nil {
			return err
		}
		terms.Deal, terms.Scripts = setup.Deal, map[string]*race.Run{}
		for _, bot := range setup.Entrants {
			terms.Scripts[bot.Player] = bot.Script
		}
	}
	return m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if _, refused := wanted(r); refused != nil {
			return nil, refused
		}
		return r.Configure(from, terms)
	})
}

func botsOf(r *race.Room) (entrants []race.Entrant) {
	for _, seat := range r.Seats {
		if seat.Kind == model.Bot {
			entrants = append(entrants, seat.Entrant)
		}
	}
	return entrants
}
