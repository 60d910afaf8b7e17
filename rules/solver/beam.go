package solver

import "slices"

// winWorth outweighs any difference in worth between states.
const winWorth = 1 << 20

// tasteBits bounds what a beam's taste adds to a score.
const tasteBits = 4

// beam looks ahead one step at a time and keeps only the most promising states
// of each depth. Moves count against a state, so its lines are short. Its
// buffers are used again by the next look.
type beam struct {
	*deal
	allowance *allowance
	taste     uint64 // if not 0, sways the choice between states of like worth

	kept   stateSet
	offers []beamNode
	order  []int64
	steps  []step
}

// beamNode is a state, and the step that led to it from another.
type beamNode struct {
	state
	moves    int
	step     step
	previous *beamNode
}

// outlook is the best line that a look found, empty if there is no step.
type outlook struct {
	line []step
	gain int // the worth that the line adds, less the price of its moves
	wins bool
}

// look searches up to depth steps ahead with width states a depth, and stops at
// the first win.
func (b *beam) look(start *state, width, depth int) outlook {
	b.kept.clear()
	level := []*beamNode{{state: *start}}
	var best outlook
	var end *beamNode
	for ; depth > 0 && !best.wins; depth-- {
		level = b.advance(level, width)
		if len(level) == 0 {
			break
		}
		if gain := b.score(level[0]) - b.worth(start); end == nil || gain > best.gain {
			end, best.gain, best.wins = level[0], gain, b.won(&level[0].state)
		}
	}
	for ; end != nil && end.previous != nil; end = end.previous {
		best.line = append(best.line, end.step)
	}
	slices.Reverse(best.line)
	return best
}

func (b *beam) score(n *beamNode) int {
	if b.won(&n.state) {
		return winWorth - n.moves
	}
	score := b.worth(&n.state) + b.weights.move*n.moves
	if b.taste != 0 {
		score += int((n.talonKey + uint64(n.wanted)) * b.taste >> (64 - tasteBits))
	}
	return score
}

// advance gives the best new states that a step from the level leads to, the very best first.
// It gives none if the allowance runs out.
func (b *beam) advance(level []*beamNode, width int) (next []*beamNode) {
	b.offers, b.order = b.offers[:0], b.order[:0]
	for _, from := range level {
		if !b.allowance.spend() {
			return nil
		}
		b.steps = b.uncoverings(&from.state, b.choices(&from.state, b.steps[:0]))
		for _, st := range b.steps {
			offer := beamNode{from.state, from.moves + st.length(), st, from}
			b.play(&offer.state, st)
			// One integer sorts by falling score, then by the offer's index.
			b.order = append(b.order, int64(-b.score(&offer))<<32|int64(len(b.offers)))
			b.offers = append(b.offers, offer)
		}
	}
	slices.Sort(b.order)
	for i := 0; i < len(b.order) && len(next) < width; i++ {
		offer := &b.offers[uint32(b.order[i])]
		if id := b.fingerprint(&offer.state); !b.kept.covers(id) {
			b.kept.add(id)
			next = append(next, new(*offer))
		}
	}
	return next
}
