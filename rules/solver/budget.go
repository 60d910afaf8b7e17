package solver

import (
	"context"
	"math"
)

// contextEvery is how many positions pass between looks at the context.
const contextEvery = 1 << 10

// allowance counts the positions that searches may still examine.
type allowance struct {
	ctx   context.Context
	limit int
	spent int
}

// newAllowance allows budget positions, or any number if that is 0.
func newAllowance(ctx context.Context, budget int) *allowance {
	if budget == 0 {
		budget = math.MaxInt
	}
	return &allowance{ctx: ctx, limit: max(budget, 0)}
}

// spend pays for one position, and reports false if nothing is left.
func (a *allowance) spend() bool {
	if a.spent%contextEvery == 0 && a.ctx.Err() != nil {
		a.limit = a.spent
	}
	if a.left() == 0 {
		return false
	}
	a.spent++
	return true
}

func (a *allowance) left() int { return a.limit - a.spent }
