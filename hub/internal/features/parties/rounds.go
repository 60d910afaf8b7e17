package parties

import (
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
)

// rounds joins parties to their rooms. Each step compares the two and does what
// is missing, so any node can take over at any point.
type rounds struct {
	logs       logs
	rooms      *rooms.Rooms
	matchmaker *matchmaking.Matchmaker
	bots       *bots.Bots
}

func (rs rounds) update(ctx context.Context, c change) error {
	p := c.state
	if p.Dropped != "" && (c.before == nil || c.before.Dropped != p.Dropped) {
		if err := rs.rooms.Do(ctx, p.Dropped, (*race.Room).Close); err != nil && !errors.Is(err, rooms.ErrNoRoom) {
			return err
		}
	}
	if err := rs.tell(ctx, p); err != nil || p.Stage != party.Dealing {
		return err
	}
	opponents := botsOf(p)
	if err := rs.matchmaker.CreateRound(ctx, c.nextRoom, p.Options, p.Plan(), opponents[:min(len(opponents), p.Options.Seats-1)]); err != nil {
		return err
	}
	return rs.logs.submit(ctx, p.Code, func(p *party.Party, _ int64) (*party.Event, error) { return p.Open(c.nextRoom) })
}

func botsOf(p *party.State) (entrants []race.Entrant) {
	for _, m := range p.Members {
		if m.Bot() {
			entrants = append(entrants, race.Entrant{Player: m.Player, Kind: race.Bot, Level: m.Level, Name: m.Name})
		}
	}
	return entrants
}

// tell brings the present round in line with its party.
func (rs rounds) tell(ctx context.Context, p *party.State) error {
	if p.Room == "" {
		return nil
	}
	var room *race.Summary
	err := rs.rooms.Do(ctx, p.Room, func(r *race.Room) (*race.Event, error) {
		room = r.Summary(p.LastAt)
		switch p.Stage {
		case party.Closed:
			return r.Close()
		case party.Dealing: // the next round is told
			return nil, nil
		}
		return r.Plan(p.Plan())
	})
	switch {
	case errors.Is(err, rooms.ErrNoRoom):
		return rs.lost(ctx, p)
	case err != nil || p.Stage != party.Playing:
		return err
	case room.Phase.Over():
		return rs.follow(ctx, room)
	case room.Phase != race.Waiting:
		return nil
	}
	return rs.prepare(ctx, p, room)
}

// prepare gives a waiting round the party's options and bots.
func (rs rounds) prepare(ctx context.Context, p *party.State, room *race.Summary) (err error) {
	if room.Options != p.Options {
		err = rs.matchmaker.ConfigureRound(ctx, p.Room, p.Options)
	}
	for _, bot := range botsOf(p) {
		if err == nil && !slices.ContainsFunc(room.Seats, func(s race.SeatSummary) bool { return s.Player == bot.Player }) {
			err = rs.bots.Seat(ctx, p.Room, bot)
		}
	}
	if refusal.Is(err, refusal.Forbidden) || refusal.Is(err, refusal.RoomFull) { // it has begun, or is full: the next round has them
		return nil
	}
	return err
}

func (rs rounds) lost(ctx context.Context, s *party.State) error {
	return rs.logs.submit(ctx, s.Code, func(p *party.Party, _ int64) (*party.Event, error) { return p.Rest(s.Room, true) })
}

func (rs rounds) follow(ctx context.Context, room *race.Summary) error {
	return rs.logs.submit(ctx, room.Round.Party, func(p *party.Party, _ int64) (*party.Event, error) { return p.Follow(room) })
}

func (rs rounds) roomChanged(ctx context.Context, c rooms.Change) error {
	switch room := c.Room; {
	case room.Round == nil:
		return nil
	case room.Phase.Over():
		return rs.follow(ctx, room)
	case c.Before == nil || c.Before.Hosting != room.Hosting || c.Before.Phase != room.Phase:
		return rs.logs.announce(ctx, room.Round.Party)
	}
	return nil
}
