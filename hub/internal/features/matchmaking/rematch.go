package matchmaking

import (
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/model"
)

// maxRun is how many rematches are followed to find the newest.
const maxRun = 200

// Rematch seats a player in the one room that follows a finished one. It makes
// that room if they ask first, or if everyone has left the one that was offered.
// If that race has started without them, they get a seat in the newest of its run, or in
// the one after that. The old room names the new one only once it exists.
func (m *Matchmaker) Rematch(ctx context.Context, code, player string) error {
	var setup race.Setup
	var next string
	err := m.rooms.Read(ctx, code, func(old *race.Room) error {
		group, options := old.Next()
		setup, next = setupFor(options, group, player), old.Rematch
		_, refused := old.As(player).AskRematch("")
		return refused
	})
	if err != nil {
		return err
	}
	newest, err := m.Newest(ctx, next)
	if err == nil && newest == "" {
		setup.Previous = code
		next, err = m.offer(ctx, setup, next)
	}
	if err == nil {
		err = m.enter(ctx, next, player)
	}
	if err == nil && newest != "" && newest != next {
		err = m.enter(ctx, newest, player)
	}
	if err != nil {
		return err
	}
	return m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if r.Rematch != next {
			return nil, nil
		}
		return r.As(player).AskRematch(next)
	})
}

// enter gives a player of the race before a rematch a seat in it, or in the next.
func (m *Matchmaker) enter(ctx context.Context, code, player string) error {
	if err := m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.As(player).Widen() }); err != nil {
		return err
	}
	return m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if r.Phase != model.Waiting && r.As(player).MayQueue() == nil {
			return r.As(player).Queue()
		}
		return r.As(player).Join("")
	})
}

// follow shows a room, unless its code is "", and then each rematch of its run.
func (m *Matchmaker) follow(ctx context.Context, code string, see func(*race.Room)) (err error) {
	for followed := 0; code != "" && followed < maxRun && err == nil; followed++ {
		err = m.rooms.Read(ctx, code, func(r *race.Room) error {
			see(r)
			code = r.Rematch
			return nil
		})
	}
	if errors.Is(err, rooms.ErrNoRoom) {
		return nil
	}
	return err
}

// Newest is the last room that is not cancelled in a run of rematches from one on, or "".
func (m *Matchmaker) Newest(ctx context.Context, code string) (newest string, err error) {
	err = m.follow(ctx, code, func(r *race.Room) {
		if r.Phase != model.Cancelled {
			newest = r.Code
		}
	})
	return newest, err
}

// MayChat keeps someone who is removed from the newest of a run of rematches from writing to it
// through an earlier room. next is that room's rematch, or "".
func (m *Matchmaker) MayChat(ctx context.Context, next, player string) error {
	removed := false
	if err := m.follow(ctx, next, func(r *race.Room) { removed = r.IsRemoved(player) }); err != nil || !removed {
		return err
	}
	return refusal.New(refusal.Forbidden, "refusal.chat.removed")
}

// RoomChanged is a subscriber, which has the room before a rematch show who still wants it.
func (m *Matchmaker) RoomChanged(ctx context.Context, c rooms.Change) error {
	next := c.Room
	if next.Previous == "" || (c.Before != nil && c.Before.Phase != model.Waiting) {
		return nil
	}
	players := slices.Clone(next.Former)
	for _, seat := range next.People() {
		players = append(players, seat.Player)
	}
	slices.Sort(players)
	for _, player := range slices.Compact(players) {
		err := m.rooms.Do(ctx, next.Previous, func(r *race.Room) (*race.Event, error) {
			return r.As(player).FollowRematch(next.Code, waitsIn(next, player))
		})
		if err != nil && !errors.Is(err, rooms.ErrNoRoom) {
			return err
		}
	}
	return nil
}

func waitsIn(room *model.Room, player string) bool {
	seat := room.SeatOf(player)
	if seat == nil || room.Phase == model.Cancelled {
		return slices.Contains(room.Queued, player)
	}
	return room.Phase != model.Waiting || seat.Connected || !seat.Visited
}

// offer makes a room and proposes it as the rematch, in place of a lapsed one or "". It gives
// the one that stands, which is another's if they asked at the same moment.
func (m *Matchmaker) offer(ctx context.Context, setup race.Setup, lapsed string) (next string, err error) {
	for i, member := range setup.Group.Members {
		if !member.Expected || member.Level != "" {
			continue
		}
		status, err := m.accounts.StatusOf(ctx, member.Player)
		if err != nil {
			return "", err
		}
		setup.Group.Members[i].Expected = status != account.Erased // who will never come
	}
	if err := m.open(ctx, setup, setup.Group.Bots()); err != nil {
		return "", err
	}
	err = m.rooms.Do(ctx, setup.Previous, func(r *race.Room) (*race.Event, error) {
		next = r.Rematch
		if next != lapsed {
			return nil, nil
		}
		next = setup.Code
		return r.As(setup.Entrants[0].Player).AskRematch(next)
	})
	if err == nil && next != setup.Code {
		err = m.rooms.Do(ctx, setup.Code, (*race.Room).Close)
	}
	return next, err
}
