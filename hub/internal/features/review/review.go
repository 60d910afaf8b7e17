// Package review finds where a game was lost, once, and keeps the answer.
package review

import (
	"context"
	"fmt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

// budget is in positions: about a second's work at most.
const budget = 1_000_000

// Finding is a solver.Finding as it is stored and sent.
type Finding struct {
	// Winnable is the most moves after which a win is proven, -1 if none is.
	Winnable int          `json:"winnable"`
	Line     []rules.Move `json:"line"`
	// Next is the verdict one move later, and "won" if the game ended winnable.
	Next solver.Verdict `json:"next"`
}

// Frames shows the line that wins a run's game, from the position where it begins.
func (f *Finding) Frames(run visibility.PublicRun) ([]visibility.Frame, error) {
	if f.Winnable < 0 {
		return []visibility.Frame{}, nil
	}
	game := rules.NewGame(run.Start, true)
	for _, m := range run.Moves[:min(f.Winnable, len(run.Moves))] {
		if _, err := game.Play(m); err != nil {
			return nil, err
		}
	}
	return visibility.NewReplay(game.Position(), race.Run{Moves: f.Line}).Frames(0, len(f.Line)+1)
}

// Reviewer is safe for concurrent use.
type Reviewer struct {
	store store.Store
	// work is apart from the dealer's, so that a review never holds up a deal.
	work *deals.Queue
}

// New makes a Reviewer that works on one game at a time.
func New(s store.Store) *Reviewer { return &Reviewer{s, deals.NewQueue(1, 8)} }

func key(code string, seat int) string { return fmt.Sprintf("review/%s/%d", code, seat) }

// Review gives the finding for a seat's run in a room.
func (r *Reviewer) Review(ctx context.Context, code string, run visibility.PublicRun) (finding *Finding, err error) {
	seat := run.Seat.Number
	kept, err := store.GetJSON[Finding](ctx, r.store, key(code, seat))
	if err != nil {
		return nil, err
	}
	if kept[0] != nil {
		return kept[0], nil
	}
	busy := r.work.Do(ctx, func() {
		finding, err = store.UpdateJSON(ctx, r.store, key(code, seat), func(kept *Finding) (*Finding, error) {
			if kept != nil { // it was found while this request waited
				return kept, nil
			}
			found, err := solver.Review(ctx, run.Start, run.Moves, budget)
			if err != nil {
				return nil, err
			}
			return &Finding{found.Winnable, append([]rules.Move{}, found.Line...), found.Next}, ctx.Err()
		})
	})
	if busy != nil {
		return nil, busy
	}
	return finding, err
}

// RoomDeleted is a subscriber, which removes a room's findings.
func (r *Reviewer) RoomDeleted(ctx context.Context, code string) error {
	keys := make([]string, race.MaxSeats)
	for seat := range keys {
		keys[seat] = key(code, seat)
	}
	values, err := r.store.Get(ctx, keys...)
	for i, value := range values {
		if value != nil && err == nil {
			err = r.store.Delete(ctx, keys[i])
		}
	}
	return err
}
