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

// configure finds a new deal, and new games for the bots, if the options call for them.
func (m *Matchmaker) configure(ctx context.Context, code string, wanted func(*race.Room) (model.Options, error)) error {
	var from model.Options
	var terms race.Terms
	var opponents []race.Entrant
	err := m.rooms.Read(ctx, code, func(r *race.Room) (refused error) {
		from, terms.Deal, opponents = r.Options, r.Deal, botsOf(r)
		terms.Options, refused = wanted(r)
		return refused
	})
	if err != nil {
		return err
	}
	if !from.SameDeal(terms.Options) {
		if terms.Deal, err = m.dealer.For(ctx, terms.Options); err != nil {
			return err
		}
	}
	if !from.SameDealAndGoal(terms.Options) {
		terms.Scripts = map[string]*race.Run{}
		for _, bot := range opponents {
			if bot, err = m.bots.Script(ctx, bot, race.Setup{Options: terms.Options, Deal: terms.Deal}); err != nil {
				return err
			}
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
