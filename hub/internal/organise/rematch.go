package organise

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/race"
	"github.com/canfield-race/canfield/hub/internal/sight"
)

// Rematch seats a player in the one room that follows a finished one, making
// it if they ask first. The old room names the new one only once it exists.
func (o *Organiser) Rematch(ctx context.Context, code, player string) error {
	var next string
	var options race.Options
	var bots []race.Entrant
	tally := map[string]int{}
	err := o.Rooms.Look(ctx, code, func(old sight.Scene) error {
		next, options = old.Rematch, old.Options
		options.Seats, options.Seed = len(old.Seats), ""
		for _, seat := range old.Seats {
			if wins := old.Wins(seat); wins > 0 && seat.Kind != race.Ghost {
				tally[seat.Player] = wins
			}
			if seat.Kind == race.Bot {
				bots = append(bots, seat.Entrant)
			}
		}
		_, refused := old.AskRematch(player, "")
		return refused
	})
	if err != nil {
		return err
	}
	if next == "" {
		setup, err := o.prepare(ctx, player, options, bots)
		if err != nil {
			return err
		}
		setup.Tally = tally
		if next, err = o.offer(ctx, code, player, setup); err != nil || next == setup.Code {
			return err
		}
	}
	if err := o.Rooms.Do(ctx, next, func(r *race.Room) (*race.Event, error) { return r.Join(player, "") }); err != nil {
		return err
	}
	return o.Rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.AskRematch(player, next) })
}

// offer makes a room and proposes it as the rematch. It gives the one that
// stands, which is another's if they asked at the same moment.
func (o *Organiser) offer(ctx context.Context, code, player string, setup race.Setup) (next string, err error) {
	if err := o.Rooms.Create(ctx, setup); err != nil {
		return "", err
	}
	err = o.Rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if next = r.Rematch; next != "" {
			return nil, nil
		}
		next = setup.Code
		return r.AskRematch(player, next)
	})
	if err == nil && next != setup.Code {
		err = o.Rooms.Do(ctx, setup.Code, (*race.Room).Close)
	}
	return next, err
}
