package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
)

// Player is someone who asks something of a room, with a seat or not. Each request answers with the event
// to append, whose time the caller sets; with a refusal; or with neither when there is nothing to do.
type Player struct {
	room *Room
	id   string
	seat *Seat
}

// As is the Player with an id, for one request.
func (r *Room) As(player string) Player { return Player{r, player, r.SeatOf(player)} }

var (
	errNotSeated = refusal.New(refusal.NotSeated, "refusal.room.notSeated")
	errCancelled = refusal.New(refusal.Forbidden, "refusal.room.cancelled")
	errUnderWay  = refusal.New(refusal.Forbidden, "refusal.room.underWay")
)

// Join seats a player, whose socket is on node unless that is "".
func (p Player) Join(node string) (*Event, error) {
	r := p.room
	if p.seat != nil {
		return nil, nil
	}
	if err := r.Admits(p.id); err != nil {
		return nil, err
	}
	number := r.freeSeat()
	if len(r.Seats) == r.Options.Seats {
		number = r.policy.spare(r).Number
	}
	return &Event{Type: joined, Seat: number, Entrant: new(r.Group.Entrant(p.id)), Node: node}, nil
}

// Admits says why a player without a seat cannot take one, or gives nil.
func (r *Room) Admits(player string) error {
	switch {
	case r.IsRemoved(player):
		return refusal.New(refusal.Forbidden, "refusal.room.removed")
	case r.policy.bars(r, player) != nil:
		return r.policy.bars(r, player)
	case r.Phase == model.Cancelled:
		return errCancelled
	case r.Phase == model.Finished:
		return refusal.New(refusal.RoomFull, "refusal.room.over")
	case r.policy.full != nil:
		return r.policy.full
	case r.Phase != model.Waiting:
		return refusal.New(refusal.RoomFull, "refusal.room.missed")
	case r.policy.spare(r) != nil:
		return nil
	case len(r.Seats) == r.Options.Seats:
		return errFull(r)
	case r.awaitedUntil() != 0 && len(r.Seats)+len(r.Awaited) >= r.Options.Seats && !slices.Contains(r.Awaited, player):
		return refusal.New(refusal.RoomFull, "refusal.room.seatsKept")
	}
	return nil
}

func errFull(r *Room) error {
	return refusal.New(refusal.RoomFull, "refusal.seatsTaken", "count", r.Options.Seats)
}

func (r *Room) freeSeat() (number int) {
	for r.Seat(number) != nil {
		number++
	}
	return number
}

// SetReady marks a player as ready, or takes that back.
func (p Player) SetReady(ready bool) (*Event, error) {
	r := p.room
	switch {
	case p.seat == nil:
		return nil, errNotSeated
	case r.Phase != model.Cancelled && p.seat.Ready == ready:
		return nil, nil
	case r.Phase != model.Waiting:
		return nil, r.notWaiting()
	case ready:
		return &Event{Type: readied, Seat: p.seat.Number}, nil
	}
	return &Event{Type: unreadied, Seat: p.seat.Number}, nil
}

// SetLearning tells those who wait that the player has opened the lesson, or left it.
func (p Player) SetLearning(on bool) (*Event, error) {
	switch {
	case p.seat == nil || p.room.Phase != model.Waiting || p.seat.learning == on:
		return nil, nil
	case on:
		return &Event{Type: learning, Seat: p.seat.Number}, nil
	}
	return &Event{Type: learnt, Seat: p.seat.Number}, nil
}

// Leave gives up a seat while the room waits, and is Stop from then on.
func (p Player) Leave() (*Event, error) {
	switch {
	case p.room.Phase != model.Waiting:
		return p.Stop()
	case p.seat == nil && !p.room.policy.ForMembers:
		return nil, errNotSeated
	}
	return p.room.policy.leave(p)
}

// Withdraw is Leave for a player who will never be back. It refuses nobody.
func (p Player) Withdraw() (*Event, error) {
	switch {
	case p.seat == nil:
		return nil, nil
	case p.room.Phase != model.Waiting:
		return p.Stop()
	}
	return p.room.policy.withdraw(p)
}

func (p Player) giveUpSeat() (*Event, error) { return &Event{Type: left, Seat: p.seat.Number}, nil }

func (r *Room) notWaiting() error {
	if r.Phase == model.Cancelled {
		return errCancelled
	}
	return errUnderWay
}

// Presence records that a node now has, or no longer has, a socket of a seat.
func Presence(seat *Seat, node string, here bool) *Event {
	if here {
		return &Event{Type: arrived, Seat: seat.Number, Node: node}
	}
	return &Event{Type: departed, Seat: seat.Number, Node: node}
}
