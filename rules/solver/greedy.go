package solver

// lapsePercent is how often a greedy player overlooks a move.
const lapsePercent = 25

// greedy is a fair player with no memory and no plan. It makes the most obvious
// move among the face-up cards, and otherwise draws.
type greedy struct {
	noise      noise
	idlePasses int // times that it has turned the waste over since its last move
	steps      []step
}

// plan gives one step: of one move, or of a shift and a move. It gives none
// once a whole pass through the stock has offered nothing.
func (g *greedy) plan(d *deal, at *state) []step {
	g.steps = d.uncoverings(at, d.tableChoices(at, g.steps[:0]))
	if at.wasteLen > 0 {
		g.steps = d.placings(at, d.wasteCard(at, at.wasteLen), step{from: waste}, g.steps)
	}
	// It looks harder after a pass without a move, so no lapse makes it give up.
	careful := g.idlePasses > 0 || at.talonLen == 0
	var best step
	bestAppeal := 0
	for _, st := range g.steps {
		if a := appeal(st); a > bestAppeal && (careful || g.noise.below(100) >= lapsePercent) {
			best, bestAppeal = st, a
		}
	}
	if bestAppeal > 0 {
		g.idlePasses = 0
		return append(g.steps[:0], best)
	}
	if at.wasteLen == at.talonLen {
		g.idlePasses++
	}
	if at.talonLen == 0 || g.idlePasses > 1 {
		return nil
	}
	return append(g.steps[:0], d.drawStep(at))
}

func appeal(st step) int {
	switch {
	case st.to == foundation && st.from == reserve:
		return 5
	case st.to == foundation:
		return 4
	case st.from == reserve:
		return 3
	case st.from != waste:
		return 2
	}
	return 1
}
