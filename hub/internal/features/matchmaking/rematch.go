package matchmaking

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// series is what a rematch takes from the race before it.
type series struct {
	next    string // the room that has been offered, or ""
	options race.Options
	bots    []race.Entrant
	rivals  []string
	tally   map[string]int
}

func seriesOf(old *race.Room, player string) series {
	s := series{next: old.Rematch, options: old.Options, tally: map[string]int{}}
	s.options.Seats, s.options.Seed = len(old.Seats), ""
	for i, standing := range old.Standings() {
		seat := old.Seats[i]
		if standing.Wins > 0 && seat.Kind != race.Ghost {
			s.tally[seat.Player] = standing.Wins
		}
		if seat.Kind == race.Bot {
			s.bots = append(s.bots, seat.Entrant)
		} else if seat.Human() && seat.Player != player {
			s.rivals = append(s.rivals, seat.Player)
		}
	}
	return s
}

// Rematch seats a player in the one room that follows a finished one. It makes
// that room if they ask first, or if everyone has left the one that was offered.
// The old room names the new one only once it exists.
func (m *Matchmaker) Rematch(ctx context.Context, code, player string) error {
	var s series
	err := m.rooms.Read(ctx, code, func(old *race.Room) error {
		s = seriesOf(old, player)
		_, refused := old.AskRematch(player, "")
		return refused
	})
	if err != nil {
		return err
	}
	next := s.next
	if stands, err := m.stands(ctx, next); err != nil {
		return err
	} else if !stands {
		if next, err = m.offer(ctx, code, player, s); err != nil {
			return err
		}
	}
	if err := m.rooms.Do(ctx, next, func(r *race.Room) (*race.Event, error) { return r.Join(player, "") }); err != nil {
		return err
	}
	return m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if r.Rematch != next {
			return nil, nil
		}
		return r.AskRematch(player, next)
	})
}

// stands reports whether a room is there and not cancelled.
func (m *Matchmaker) stands(ctx context.Context, code string) (stands bool, err error) {
	if code == "" {
		return false, nil
	}
	err = m.rooms.Read(ctx, code, func(room *race.Room) error {
		stands = room.Phase != race.Cancelled
		return nil
	})
	if refusal.Is(err, refusal.NotFound) {
		return false, nil
	}
	return stands, err
}

// offer makes a room and proposes it as the rematch. It gives the one that
// stands, which is another's if they asked at the same moment.
func (m *Matchmaker) offer(ctx context.Context, code, player string, s series) (next string, err error) {
	setup, err := m.prepare(ctx, player, s.options, s.bots)
	if err != nil {
		return "", err
	}
	setup.Tally = s.tally
	for _, rival := range s.rivals {
		switch status, err := m.accounts.StatusOf(ctx, rival); {
		case err != nil:
			return "", err
		case status != account.Erased: // who will never come
			setup.Invited = append(setup.Invited, rival)
		}
	}
	if err := m.rooms.Create(ctx, setup); err != nil {
		return "", err
	}
	err = m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if next = r.Rematch; next != s.next {
			return nil, nil
		}
		next = setup.Code
		return r.AskRematch(player, next)
	})
	if err == nil && next != setup.Code {
		err = m.rooms.Do(ctx, setup.Code, (*race.Room).Close)
	}
	return next, err
}
