package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// Each request below answers with the event to append, whose time the caller
// sets; with a refusal; or with neither when there is nothing to do.

var (
	errNotSeated = refusal.New(refusal.NotSeated, "you have no seat in this room")
	errCancelled = refusal.New(refusal.Forbidden, "this room was closed before it started")
	errUnderWay  = refusal.New(refusal.Forbidden, "the race has already started")
)

// Join seats a player, whose socket is on node unless that is "".
func (r *Room) Join(player, node string) (*Event, error) {
	if r.SeatOf(player) != nil {
		return nil, nil
	}
	if err := r.Admits(player); err != nil {
		return nil, err
	}
	return &Event{Type: joined, Seat: r.freeSeat(), Entrant: &Entrant{Player: player, Kind: Human}, Node: node}, nil
}

// Admits says why a player without a seat cannot take one, or gives nil.
func (r *Room) Admits(player string) error {
	switch {
	case r.Removed(player):
		return refusal.New(refusal.Forbidden, "the host removed you from this room")
	case r.policy.private != nil:
		return r.policy.private
	case r.Phase == Cancelled:
		return errCancelled
	case r.Phase == Finished:
		return refusal.New(refusal.RoomFull, "this game is over")
	case r.policy.full != nil:
		return r.policy.full
	case r.Phase != Waiting:
		return refusal.New(refusal.RoomFull, "the race started without you")
	case len(r.Seats) == r.Options.Seats:
		return refusal.New(refusal.RoomFull, "all %d seats are taken", r.Options.Seats)
	case len(r.Seats)+len(r.Awaited) >= r.Options.Seats && !slices.Contains(r.Awaited, player):
		return refusal.New(refusal.RoomFull, "the free seats are kept for a minute for those who raced before")
	}
	return nil
}

// AddBot seats a bot at the host's request.
func (r *Room) AddBot(host string, bot Entrant) (*Event, error) {
	if err := r.checkHost(host); err != nil {
		return nil, err
	}
	if len(r.Seats) == r.Options.Seats { // a bot may take a seat that is being kept
		return nil, r.Admits(bot.Player)
	}
	return &Event{Type: joined, Seat: r.freeSeat(), Entrant: &bot}, nil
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

// Leave gives up a seat while the room waits, and is Stop from then on.
func (r *Room) Leave(player string) (*Event, error) {
	seat := r.SeatOf(player)
	switch {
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

// Launch starts the countdown for the host and those who are ready. The
// others lose their seats, and watch.
func (r *Room) Launch(host string) (*Event, error) {
	if err := r.checkHost(host); err != nil {
		return nil, err
	}
	return &Event{Type: launched}, nil
}

// Remove unseats someone at the host's request.
func (r *Room) Remove(host string, number int) (*Event, error) {
	switch err := r.checkHost(host); {
	case err != nil:
		return nil, err
	case r.Seat(number) == nil:
		return nil, refusal.New(refusal.BadMessage, "nobody has seat %d", number)
	case number == r.Host:
		return nil, refusal.New(refusal.Forbidden, "the host cannot be removed: leave the room instead")
	}
	return &Event{Type: removed, Seat: number}, nil
}

func (r *Room) checkHost(player string) error {
	switch seat := r.SeatOf(player); {
	case seat == nil:
		return errNotSeated
	case seat.Number != r.Host:
		return refusal.New(refusal.Forbidden, "only the host can do that")
	case r.Phase != Waiting:
		return r.notWaiting()
	}
	return nil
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
