// Package matchmaking sets rooms up: it finds their deals and their opponents.
package matchmaking

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	live "github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Organiser is safe for concurrent use.
type Organiser struct {
	Rooms  *live.Rooms
	Dealer *deals.Dealer
}

// Create makes a room with its host in seat 0 and then a bot of each level,
// and gives its code.
func (o *Organiser) Create(ctx context.Context, host string, options race.Options, levels ...string) (string, error) {
	if len(levels) >= options.Seats {
		return "", refusal.New(refusal.BadRequest, "a room of %d seats has no place for %d bots beside its host", options.Seats, len(levels))
	}
	bots := make([]race.Entrant, len(levels))
	for i, level := range levels {
		bots[i] = newBot(level)
	}
	setup, err := o.prepare(ctx, host, options, bots)
	if err != nil {
		return "", err
	}
	return setup.Code, o.Rooms.Create(ctx, setup)
}

// prepare finds a room's deal, and works out its bots' games.
func (o *Organiser) prepare(ctx context.Context, host string, options race.Options, bots []race.Entrant) (setup race.Setup, err error) {
	setup = race.Setup{Code: roomcode.New(), Kind: options.Kind(), Options: options, Entrants: []race.Entrant{{Player: host, Kind: race.Human}}}
	if setup.Deal, err = o.Dealer.For(ctx, options); err != nil {
		return setup, err
	}
	for _, bot := range bots {
		if bot.Script, err = o.script(ctx, bot.Level, o.Rooms.Deal(options.Variant, setup.Deal.Seed)); err != nil {
			return setup, err
		}
		setup.Entrants = append(setup.Entrants, bot)
	}
	return setup, nil
}

// Again gives up a player's practice game, and makes another with the same
// options. The same deal comes as a chosen seed, so it sets no best time.
func (o *Organiser) Again(ctx context.Context, code, player string, sameDeal bool) (string, error) {
	err := o.Rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if r.Kind != race.Practice {
			return nil, refusal.New(refusal.Forbidden, "only a practice game can be begun again")
		}
		return r.Stop(player)
	})
	if err != nil {
		return "", err
	}
	var options race.Options
	err = o.Rooms.Look(ctx, code, func(old visibility.Scene) (err error) {
		options = old.Options
		if options.Seed = ""; sameDeal {
			options.Difficulty = ""
			options.Seed, err = old.PublicSeed()
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return o.Create(ctx, player, options)
}
