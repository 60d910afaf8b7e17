package race

import (
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
)

// Move checks a seat's nth move. If card is not "", it must be on top of the
// move's source. A move that is stored already gives no event.
func (r *Room) Move(player string, n int, text, card string) (*Event, error) {
	seat := r.SeatOf(player)
	if seat == nil {
		return nil, errNotSeated
	}
	m, unreadable := rules.ParseMove(text)
	switch {
	case n >= 1 && n <= seat.N() && seat.Played.Moves[n-1] == m:
		return nil, nil
	case seat.Reason == OutOfMoves:
		return nil, refusal.ForPrograms(refusal.MoveLimit, "%v", rules.ErrMoveLimit)
	case seat.Status != Playing:
		return nil, r.notPlaying(seat)
	case n != seat.N()+1:
		return nil, refusal.ForPrograms(refusal.OutOfOrder, "this is move %d, and move %d comes next", n, seat.N()+1)
	case unreadable != nil:
		return nil, refusal.ForPrograms(refusal.IllegalMove, "%v", unreadable)
	}
	position := seat.Game.Position()
	if card != "" && m != rules.Draw && m != rules.Undo && !strings.EqualFold(card, position.Source(m).String()) {
		return nil, refusal.ForPrograms(refusal.OutOfOrder, "that card is no longer on top of its pile")
	}
	if err := seat.Game.Check(m); err != nil {
		return nil, refusal.ForPrograms(refusal.IllegalMove, "%v", err)
	}
	return &Event{Type: moved, Seat: seat.Number, Move: m}, nil
}

func (r *Room) notPlaying(seat *Seat) error {
	switch {
	case r.Phase.Over():
		return refusal.ForPrograms(refusal.NotRacing, "the game is over")
	case seat.Status == Won:
		return refusal.ForPrograms(refusal.NotRacing, "you have already won")
	case seat.Status == Stopped:
		return refusal.ForPrograms(refusal.NotRacing, "you have stopped playing")
	}
	return refusal.ForPrograms(refusal.NotRacing, "the game has not started")
}

// Stop ends a player's game, from the countdown on.
func (r *Room) Stop(player string) (*Event, error) {
	switch seat := r.SeatOf(player); {
	case seat == nil:
		return nil, errNotSeated
	case r.Phase.Over() || seat.Done():
		return nil, nil
	case r.Phase == Waiting:
		return nil, r.notPlaying(seat)
	default:
		return &Event{Type: stopped, Seat: seat.Number, Reason: Chose}, nil
	}
}

// Restart is Stop, for a player who is about to begin the game again.
func (r *Room) Restart(player string) (*Event, error) {
	if !r.policy.Casual {
		return nil, refusal.ForPrograms(refusal.Forbidden, "only a practice game can be begun again")
	}
	return r.Stop(player)
}

// Skip plays out the bots and ghosts at once, when no person is playing.
func (r *Room) Skip(player string) (*Event, error) {
	switch seat := r.SeatOf(player); {
	case seat == nil:
		return nil, errNotSeated
	case r.Phase.Over():
		return nil, nil
	case r.Phase != Racing:
		return nil, r.notPlaying(seat)
	case r.any(func(s *Seat) bool { return s.Human() && !s.Done() }):
		return nil, refusal.ForPrograms(refusal.Forbidden, "someone is still playing")
	}
	return &Event{Type: skipped}, nil
}

// Close ends the room at once, for the server's host.
func (r *Room) Close() (*Event, error) {
	if r.Phase.Over() {
		return nil, nil
	}
	return &Event{Type: ended, Reason: Closed}, nil
}

// Hint gives leave for a hint, and uses up one of a head start's. Asking again
// before the next move is free.
func (r *Room) Hint(player string) (*Event, error) {
	switch seat := r.SeatOf(player); {
	case seat == nil || (!r.policy.Casual && seat.HeadStart.Hints == 0):
		return nil, refusal.ForPrograms(refusal.Forbidden, "hints are for your own practice games, and for a head start")
	case seat.Status != Playing:
		return nil, refusal.ForPrograms(refusal.NotRacing, "the game is not being played")
	case r.policy.Casual || (seat.HintsUsed > 0 && seat.hintedAt == seat.N()):
		return nil, nil
	case seat.HintsUsed >= seat.HeadStart.Hints:
		return nil, refusal.ForPrograms(refusal.Forbidden, "you have used all your hints")
	default:
		return &Event{Type: hinted, Seat: seat.Number}, nil
	}
}
