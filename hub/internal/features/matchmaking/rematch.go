package matchmaking

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// maxRun is how many rematches are followed to find the newest.
const maxRun = 200

// series is what a rematch takes from the race before it.
type series struct {
	next    string // the room that has been offered, or ""
	options race.Options
	bots    []race.Entrant
	rivals  []string
	tally   map[string]int
	chat    string
	removed []string
}

func seriesOf(old *race.Room, player string) series {
	s := series{next: old.Rematch, options: old.Options, bots: botsOf(old), tally: map[string]int{}, chat: cmp.Or(old.Chat, old.Code), removed: old.Removed}
	s.options.Seats, s.options.Seed, s.rivals = len(old.Seats)+len(old.Queued), "", slices.Clone(old.Queued)
	for i, standing := range old.Standings() {
		seat := old.Seats[i]
		if standing.Wins > 0 && seat.Kind != race.Ghost {
			s.tally[seat.Player] = standing.Wins
		}
		if seat.Human() {
			s.rivals = append(s.rivals, seat.Player)
		}
	}
	s.rivals = slices.DeleteFunc(s.rivals, func(rival string) bool { return rival == player })
	return s
}

// Rematch seats a player in the one room that follows a finished one. It makes
// that room if they ask first, or if everyone has left the one that was offered.
// If that race has started without them, they get a seat in the one after. The old
// room names the new one only once it exists.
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
	if err := m.enter(ctx, next, player); err != nil {
		return err
	}
	return m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if r.Rematch != next {
			return nil, nil
		}
		return r.AskRematch(player, next)
	})
}

// enter gives a player of the race before a rematch a seat in it, or in the next.
func (m *Matchmaker) enter(ctx context.Context, code, player string) error {
	if err := m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.Widen(player) }); err != nil {
		return err
	}
	return m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		if r.Phase != race.Waiting && r.MayQueue(player) == nil {
			return r.Queue(player)
		}
		return r.Join(player, "")
	})
}

// Newest is the last room of the run of rematches that a room is in.
func (m *Matchmaker) Newest(ctx context.Context, code string) (*visibility.Snapshot, error) {
	room, err := m.rooms.Snapshot(ctx, code)
	for followed := 0; err == nil && room.Rematch != "" && followed < maxRun; followed++ {
		next, err := m.rooms.Snapshot(ctx, room.Rematch)
		if errors.Is(err, rooms.ErrNoRoom) {
			break
		} else if err != nil {
			return nil, err
		}
		room = next
	}
	return room, err
}

// RoomChanged is a subscriber, which has the room before a rematch show who still wants it.
func (m *Matchmaker) RoomChanged(ctx context.Context, c rooms.Change) error {
	next := c.Room
	if next.Previous == "" || (c.Before != nil && c.Before.Phase != race.Waiting) {
		return nil
	}
	players := slices.Clone(next.Former)
	for _, seat := range next.People() {
		players = append(players, seat.Player)
	}
	slices.Sort(players)
	for _, player := range slices.Compact(players) {
		err := m.rooms.Do(ctx, next.Previous, func(r *race.Room) (*race.Event, error) {
			return r.FollowRematch(player, next.Code, waitsIn(next, player))
		})
		if err != nil && !errors.Is(err, rooms.ErrNoRoom) {
			return err
		}
	}
	return nil
}

func waitsIn(room *race.Summary, player string) bool {
	seat := room.SeatOf(player)
	if seat == nil || room.Phase == race.Cancelled {
		return slices.Contains(room.Queued, player)
	}
	return room.Phase != race.Waiting || seat.Connected || !seat.Visited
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
	setup.Tally, setup.Previous, setup.Chat, setup.Removed = s.tally, code, s.chat, s.removed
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
