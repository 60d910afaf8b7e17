package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
)

// AskRematch records that a player wants the next room, which has this code.
func (p Player) AskRematch(code string) (*Event, error) {
	r := p.room
	queued := slices.Contains(r.Queued, p.id)
	switch {
	case p.seat == nil && !queued:
		return nil, errNotSeated
	case r.policy.noRematch != nil:
		return nil, r.policy.noRematch
	case r.IsRemoved(p.id):
		return nil, r.Admits(p.id)
	case r.Phase != model.Finished:
		return nil, refusal.New(refusal.Forbidden, "refusal.rematch.early")
	case code == r.Rematch && (p.seat == nil || p.seat.Rematch):
		return nil, nil
	case p.seat == nil:
		return &Event{Type: offered, Code: code}, nil
	}
	return &Event{Type: rematched, Seat: p.seat.Number, Code: code}, nil
}

// FollowRematch has a seat's request follow whether its player waits in the next room.
func (p Player) FollowRematch(code string, waits bool) (*Event, error) {
	switch {
	case p.seat == nil || p.room.Rematch != code || p.seat.Rematch == waits:
		return nil, nil
	case waits:
		return &Event{Type: rematched, Seat: p.seat.Number, Code: code}, nil
	default:
		return &Event{Type: declined, Seat: p.seat.Number}, nil
	}
}

// offer names the next room. Another room withdraws the requests for the last.
func (r *fold) offer(code string, asker *Seat) {
	for _, seat := range r.Seats {
		seat.Rematch = seat == asker || (seat.Rematch && code == r.Rematch)
	}
	r.Rematch = code
}

// MayQueue says why a player without a seat cannot have one in the next game, or gives nil.
func (p Player) MayQueue() error {
	r := p.room
	switch {
	case !r.policy.queues:
		return refusal.New(refusal.Forbidden, "refusal.rematch.friends")
	case r.IsRemoved(p.id) || r.Phase == model.Cancelled:
		return r.Admits(p.id)
	case len(r.Seats)+len(r.Queued) >= MaxSeats && !slices.Contains(r.Queued, p.id):
		return refusal.New(refusal.RoomFull, "refusal.rematch.full", "count", MaxSeats)
	}
	return nil
}

// Queue keeps a seat in the rematch for a player whom this race left out.
func (p Player) Queue() (*Event, error) {
	if p.seat != nil || slices.Contains(p.room.Queued, p.id) {
		return nil, nil
	}
	if err := p.MayQueue(); err != nil {
		return nil, err
	}
	return &Event{Type: queued, Player: p.id}, nil
}

// Widen adds a seat to a rematch that has none for a player of the race before it.
func (p Player) Widen() (*Event, error) {
	r := p.room
	if r.Phase != model.Waiting || p.seat != nil || r.Options.Seats == MaxSeats || !refusal.Is(r.Admits(p.id), refusal.RoomFull) {
		return nil, nil
	}
	return &Event{Type: widened, Player: p.id}, nil
}
