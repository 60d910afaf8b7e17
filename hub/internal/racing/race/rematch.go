package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// AskRematch records that a player wants the next room, which has this code.
func (r *Room) AskRematch(player, code string) (*Event, error) {
	seat, queued := r.SeatOf(player), slices.Contains(r.Queued, player)
	switch {
	case seat == nil && !queued:
		return nil, errNotSeated
	case r.policy.noRematch != nil:
		return nil, r.policy.noRematch
	case r.Round != nil:
		return nil, refusal.ForPrograms(refusal.Forbidden, "a party's next round comes by itself: ask the party for its room")
	case r.IsRemoved(player):
		return nil, r.Admits(player)
	case r.Phase != Finished:
		return nil, refusal.ForPrograms(refusal.Forbidden, "a rematch can be asked for once the race is over")
	case code == r.Rematch && (seat == nil || seat.Rematch):
		return nil, nil
	case seat == nil:
		return &Event{Type: offered, Code: code}, nil
	}
	return &Event{Type: rematched, Seat: seat.Number, Code: code}, nil
}

// FollowRematch has a seat's request follow whether its player waits in the next room.
func (r *Room) FollowRematch(player, code string, waits bool) (*Event, error) {
	switch seat := r.SeatOf(player); {
	case seat == nil || r.Rematch != code || seat.Rematch == waits:
		return nil, nil
	case waits:
		return &Event{Type: rematched, Seat: seat.Number, Code: code}, nil
	default:
		return &Event{Type: declined, Seat: seat.Number}, nil
	}
}

// offer names the next room. Another room withdraws the requests for the last.
func (r *Room) offer(code string, asker *Seat) {
	for _, seat := range r.Seats {
		seat.Rematch = seat == asker || (seat.Rematch && code == r.Rematch)
	}
	r.Rematch = code
}

// MayQueue says why a player without a seat cannot have one in the next game, or gives nil.
func (r *Room) MayQueue(player string) error {
	switch {
	case r.Kind != Race || r.Quick || r.Round != nil || r.any(func(s *Seat) bool { return s.Kind == Ghost }):
		return refusal.ForPrograms(refusal.Forbidden, "only a race among friends keeps a seat in its rematch")
	case r.IsRemoved(player) || r.Phase == Cancelled:
		return r.Admits(player)
	case len(r.Seats)+len(r.Queued) >= MaxSeats && !slices.Contains(r.Queued, player):
		return refusal.ForPrograms(refusal.RoomFull, "the next game has %d players, which is the most", MaxSeats)
	}
	return nil
}

// Queue keeps a seat in the rematch for a player whom this race left out.
func (r *Room) Queue(player string) (*Event, error) {
	if r.SeatOf(player) != nil || slices.Contains(r.Queued, player) {
		return nil, nil
	}
	if err := r.MayQueue(player); err != nil {
		return nil, err
	}
	return &Event{Type: queued, Player: player}, nil
}

// Widen adds a seat to a rematch that has none for a player of the race before it.
func (r *Room) Widen(player string) (*Event, error) {
	if r.Phase != Waiting || r.SeatOf(player) != nil || r.Options.Seats == MaxSeats || !refusal.Is(r.Admits(player), refusal.RoomFull) {
		return nil, nil
	}
	return &Event{Type: widened, Player: player}, nil
}
