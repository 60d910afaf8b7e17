package solver

import (
	"context"
	"slices"
)

// foresight is how far a planner thinks ahead.
type foresight struct {
	width, depth int // of its beam
	stride       int // steps played before it thinks again
}

// planner is a fair player that remembers every card it has seen. One pass
// shows it the whole stock, and then only the reserve is hidden.
type planner struct {
	beam
	foresight
}

func newPlanner(f foresight) *planner {
	return &planner{beam{allowance: newAllowance(context.Background(), 0)}, f}
}

// plan gives the next steps, or none if it sees no way on. They hold only
// until a new card shows.
func (p *planner) plan(known *deal, at *state) []step {
	p.deal = known
	ahead := p.look(at, p.width, p.depth)
	if ahead.wins {
		return ahead.line
	}
	hidden := slices.ContainsFunc(at.talon[:at.talonLen], func(slot uint8) bool { return p.talon[slot] == unseen })
	if hidden && (len(ahead.line) == 0 || ahead.gain < p.weights.patience) {
		return []step{p.drawStep(at)}
	}
	if len(ahead.line) == 0 {
		return p.anyProgress(at)
	}
	return ahead.line[:min(p.stride, len(ahead.line))]
}
