package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// Each request below answers with the event to append, whose time the caller
// sets; with a refusal; or with neither when there is nothing to do.

var (
	errNotSeated = refusal.ForPrograms(refusal.NotSeated, "you have no seat in this room")
	errCancelled = refusal.ForPrograms(refusal.Forbidden, "this room was closed before it started")
	errUnderWay  = refusal.ForPrograms(refusal.Forbidden, "the race has already started")
)

// Join seats a player, whose socket is on node unless that is "".
func (r *Room) Join(player, node string) (*Event, error) {
	if r.SeatOf(player) != nil {
		return nil, nil
	}
	if err := r.Admits(player); err != nil {
		return nil, err
	}
	number := r.freeSeat()
	if len(r.Seats) == r.Options.Seats {
		number = r.spareBot().Number
	}
	return &Event{Type: joined, Seat: number, Entrant: &Entrant{Player: player, Kind: Human}, Node: node}, nil
}

// Admits says why a player without a seat cannot take one, or gives nil.
func (r *Room) Admits(player string) error {
	switch {
	case r.IsRemoved(player):
		return refusal.ForPrograms(refusal.Forbidden, "the host removed you from this room")
	case r.Round != nil && r.Round.Member(player) == nil:
		return errNoMember
	case r.policy.private != nil:
		return r.policy.private
	case r.Phase == Cancelled:
		return errCancelled
	case r.Phase == Finished:
		return refusal.ForPrograms(refusal.RoomFull, "this game is over")
	case r.policy.full != nil:
		return r.policy.full
	case r.Phase != Waiting:
		return refusal.ForPrograms(refusal.RoomFull, "the race started without you")
	case r.spareBot() != nil:
		return nil
	case len(r.Seats) == r.Options.Seats:
		return r.errFull()
	case len(r.Seats)+len(r.Awaited) >= r.Options.Seats && !slices.Contains(r.Awaited, player):
		return refusal.ForPrograms(refusal.RoomFull, "the free seats are kept for a minute for those who raced before")
	}
	return nil
}

func (r *Room) errFull() error {
	return refusal.ForPrograms(refusal.RoomFull, "all %d seats are taken", r.Options.Seats)
}

// GiveWay frees the seat of someone who is away, for a stranger who is here.
func (r *Room) GiveWay(player string) (*Event, error) {
	away := r.find(func(s *Seat) bool { return s.lapsed })
	if !r.Quick || r.Phase != Waiting || r.SeatOf(player) != nil || len(r.Seats) < r.Options.Seats || away == nil {
		return nil, nil
	}
	return &Event{Type: left, Seat: away.Number}, nil
}

func (r *Room) freeSeat() (number int) {
	for r.Seat(number) != nil {
		number++
	}
	return number
}

// SetReady marks a player as ready, or takes that back.
func (r *Room) SetReady(player string, ready bool) (*Event, error) {
	seat := r.SeatOf(player)
	switch {
	case seat == nil:
		return nil, errNotSeated
	case r.Phase != Cancelled && seat.Ready == ready:
		return nil, nil
	case r.Phase != Waiting:
		return nil, r.notWaiting()
	case ready:
		return &Event{Type: readied, Seat: seat.Number}, nil
	}
	return &Event{Type: unreadied, Seat: seat.Number}, nil
}

// Leave gives up a seat while the room waits, and is Stop from then on. A party's member sits the round out.
func (r *Room) Leave(player string) (*Event, error) {
	seat := r.SeatOf(player)
	switch {
	case r.Round != nil && r.Phase == Waiting:
		return r.SitOut(player)
	case seat == nil:
		return nil, errNotSeated
	case r.Phase != Waiting:
		return r.Stop(player)
	case r.policy.keepsPlayer:
		return nil, nil
	}
	return &Event{Type: left, Seat: seat.Number}, nil
}

// Withdraw is Leave for a player who will never be back. It refuses nobody.
func (r *Room) Withdraw(player string) (*Event, error) {
	switch {
	case r.SeatOf(player) == nil:
		return nil, nil
	case r.Phase == Waiting && r.policy.keepsPlayer:
		return r.Close()
	}
	return r.Leave(player)
}

func (r *Room) notWaiting() error {
	if r.Phase == Cancelled {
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
