package solver

import (
	"context"
	"math"

	"github.com/canfield-race/canfield/rules"
)

// Verdict says whether a position can be won by a player who sees every card.
type Verdict string

// The verdicts.
const (
	Won     Verdict = "won"     // a winning line was found and replayed
	Lost    Verdict = "lost"    // a complete search found none
	Unknown Verdict = "unknown" // the search was cut short
)

// Result is what Solve found.
type Result struct {
	Verdict Verdict
	// Line wins from the position if Verdict is Won. It may wander: Shorten
	// it before showing it to anyone.
	Line []rules.Move
}

// Solve decides whether start, a deal or any later position, can be won. It
// stops when ctx ends or after budget positions; 0 sets no such limit.
//
// Memory grows with the positions examined, to at most 64 MiB.
func Solve(ctx context.Context, start rules.Position, budget int) Result {
	d, at := load(&start)
	s := search{deal: d, allowance: newAllowance(ctx, budget)}
	return s.decide(start, &at, math.MaxInt)
}

// decide solves at, which is the state of position, and believes a win only
// once the rules have accepted it.
func (s *search) decide(position rules.Position, at *state, limit int) Result {
	verdict, steps := s.solve(at, limit)
	if verdict != Won {
		return Result{Verdict: verdict}
	}
	line := spell(nil, steps...)
	if !wins(position, line) {
		return Result{Verdict: Unknown}
	}
	return Result{Won, line}
}

func wins(position rules.Position, line []rules.Move) bool {
	for _, m := range line {
		if position.Play(m) != nil {
			return false
		}
	}
	return position.Won()
}
