package race

import (
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Move checks a seat's nth move. If card is not "", it must be on top of the
// move's source. A move that is stored already gives no event.
func (p Player) Move(n int, text, card string) (*Event, error) {
	if p.seat == nil {
		return nil, errNotSeated
	}
	m, unreadable := rules.ParseMove(text)
	switch {
	case n >= 1 && n <= p.seat.N() && p.seat.Played.Moves[n-1] == m:
		return nil, nil
	case p.seat.Reason == model.OutOfMoves:
		return nil, refusal.Detailed(rules.ErrMoveLimit, refusal.MoveLimit, "result.stopped.moves")
	case p.seat.Status != model.Playing:
		return nil, p.notPlaying()
	case n != p.seat.N()+1:
		return nil, refusal.New(refusal.OutOfOrder, "refusal.game.order", "sent", n, "next", p.seat.N()+1)
	case unreadable != nil:
		return nil, refusal.ForPrograms(refusal.IllegalMove, "%v", unreadable)
	}
	position := p.seat.Game.Position()
	if card != "" && m != rules.Draw && m != rules.Undo && !strings.EqualFold(card, position.Source(m).String()) {
		return nil, refusal.New(refusal.OutOfOrder, "refusal.game.cardMoved")
	}
	if err := p.seat.Game.Check(m); err != nil {
		return nil, refusal.Detailed(err, refusal.IllegalMove, "refusal.game.illegal")
	}
	return &Event{Type: moved, Seat: p.seat.Number, Move: m}, nil
}

func (p Player) notPlaying() error {
	switch {
	case p.room.Phase.Over():
		return refusal.New(refusal.NotRacing, "refusal.game.over")
	case p.seat.Status == model.Won:
		return refusal.New(refusal.NotRacing, "refusal.game.won")
	case p.seat.Status == model.Stopped:
		return refusal.New(refusal.NotRacing, "refusal.game.stopped")
	}
	return refusal.New(refusal.NotRacing, "refusal.game.notStarted")
}

// Stop ends a player's game, from the countdown on.
func (p Player) Stop() (*Event, error) {
	r := p.room
	switch {
	case p.seat == nil:
		return nil, errNotSeated
	case r.Phase.Over() || p.seat.Done():
		return nil, nil
	case r.Phase == model.Waiting:
		return nil, p.notPlaying()
	default:
		return &Event{Type: stopped, Seat: p.seat.Number, Reason: model.Chose}, nil
	}
}

// Restart is Stop, for a player who is about to begin the game again.
func (p Player) Restart() (*Event, error) {
	if !p.room.policy.Casual {
		return nil, refusal.New(refusal.Forbidden, "refusal.game.noRestart")
	}
	return p.Stop()
}

// Skip plays out the bots and ghosts at once, when no person is playing.
func (p Player) Skip() (*Event, error) {
	r := p.room
	switch {
	case p.seat == nil:
		return nil, errNotSeated
	case r.Phase.Over():
		return nil, nil
	case r.Phase != model.Racing:
		return nil, p.notPlaying()
	case r.any((*Seat).racing):
		return nil, refusal.New(refusal.Forbidden, "refusal.game.stillPlaying")
	}
	return &Event{Type: skipped}, nil
}

// Close ends the room at once, for the server's host.
func (r *Room) Close() (*Event, error) {
	if r.Phase.Over() {
		return nil, nil
	}
	return &Event{Type: ended, Reason: model.Closed}, nil
}

// Hint gives leave for a hint, and uses up one of a head start's. Asking again
// before the next move is free.
func (p Player) Hint() (*Event, error) {
	switch {
	case p.seat == nil || (!p.room.policy.Casual && p.seat.HeadStart.Hints == 0):
		return nil, refusal.New(refusal.Forbidden, "refusal.hint.none")
	case p.seat.Status != model.Playing:
		return nil, refusal.New(refusal.NotRacing, "refusal.hint.notPlaying")
	case p.room.policy.Casual || (p.seat.HintsUsed > 0 && p.seat.hintedAt == p.seat.N()):
		return nil, nil
	case p.seat.HintsUsed >= p.seat.HeadStart.Hints:
		return nil, refusal.New(refusal.Forbidden, "refusal.hint.used")
	default:
		return &Event{Type: hinted, Seat: p.seat.Number}, nil
	}
}
