// Package hints suggests the next move, in practice or as part of a head start.
package hints

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

// Hints is safe for concurrent use.
type Hints struct {
	rooms *rooms.Rooms
	work  *deals.Queue
}

// New makes Hints that think in a queue of solver work.
func New(rs *rooms.Rooms, work *deals.Queue) *Hints { return &Hints{rs, work} }

// For goes by the cards that the player has seen. It gives the number of moves
// that the hint follows, and no move if it sees none or the game is stuck.
func (h *Hints) For(ctx context.Context, code, player string) (after int, move rules.Move, err error) {
	var start rules.Position
	var played []rules.Move
	var stuck bool
	var goal int
	err = h.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
		event, refused := r.As(player).Hint()
		if seat := r.SeatOf(player); refused == nil {
			start, played = r.Start(), seat.Played.Moves // moves are only ever appended
			stuck, goal = seat.Game.Stuck(), r.Options.Goal-seat.HeadStart.Cards
		}
		return event, refused
	})
	if err == nil && !stuck {
		err = h.work.Do(ctx, func() { move, _ = solver.Hint(start, played, goal) })
	}
	return len(played), move, err
}
