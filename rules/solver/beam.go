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

	kept        stateSet
	level, next []beamNode
	offers      []offer
	order       []int64
	trail       []link
	steps       []step
}

type beamNode struct {
	state
	moves int32
	link  int32 // into the trail, or -1 at the start
}

// offer is a step from a node of the level.
type offer struct {
	id   fingerprint
	node int32
	step step
}

type link struct {
	previous int32
	step     step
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
	b.level, b.trail = append(b.level[:0], beamNode{state: *start, link: -1}), b.trail[:0]
	var best outlook
	end, before := int32(-1), b.worth(start)
	for ; depth > 0 && !best.wins && b.makeOffers(); depth-- {
		b.keepBest(width)
		if len(b.level) == 0 {
			break
		}
		leader := &b.level[0]
		if gain := b.score(leader) - before; end < 0 || gain > best.gain {
			end, best.gain, best.wins = leader.link, gain, b.won(&leader.state)
		}
	}
	for ; end >= 0; end = b.trail[end].previous {
		best.line = append(best.line, b.trail[end].step)
	}
	slices.Reverse(best.line)
	return best
}

func (b *beam) score(n *beamNode) int {
	if b.won(&n.state) {
		return winWorth - int(n.moves)
	}
	score := b.worth(&n.state) + b.weights.move*int(n.moves)
	if b.taste != 0 {
		score += int((n.talonKey + uint64(n.wanted)) * b.taste >> (64 - tasteBits))
	}
	return score
}

func (b *beam) advance(n *beamNode, st step) {
	b.play(&n.state, st)
	n.moves += int32(st.length())
}

// makeOffers scores every step from the level, unless the allowance runs out.
func (b *beam) makeOffers() bool {
	b.offers, b.order = b.offers[:0], b.order[:0]
	for i := range b.level {
		if !b.allowance.spend() {
			return false
		}
		from := &b.level[i].state
		b.steps = b.uncoverings(from, b.choices(from, b.steps[:0]))
		for _, st := range b.steps {
			next := b.level[i]
			b.advance(&next, st)
			// One integer sorts by falling score, then by the offer's index.
			b.order = append(b.order, int64(-b.score(&next))<<32|int64(len(b.offers)))
			b.offers = append(b.offers, offer{b.fingerprint(&next.state), int32(i), st})
		}
	}
	return true
}

// keepBest makes the best offers the new level, the very best first.
func (b *beam) keepBest(width int) {
	slices.Sort(b.order)
	b.next = b.next[:0]
	for _, ranked := range b.order {
		o := &b.offers[uint32(ranked)]
		if b.kept.covers(o.id) {
			continue
		}
		b.kept.add(o.id)
		n := b.level[o.node]
		b.advance(&n, o.step)
		b.trail = append(b.trail, link{n.link, o.step})
		n.link = int32(len(b.trail) - 1)
		b.next = append(b.next, n)
		if len(b.next) == width {
			break
		}
	}
	b.level, b.next = b.next, b.level
}
