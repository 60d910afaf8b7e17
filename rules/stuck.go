package rules

import "slices"

// Stuck reports whether the cards that the player has seen show that the position is stuck. They
// do not while a draw can turn up a new one. The reserve's hidden cards never matter, as any
// move that uncovers one is a way on.
func (g *Game) Stuck() bool { return g.leastStock == 0 && g.position.Stuck() }

// Stuck reports whether the game is not won and no sequence of moves can put
// a card on a foundation or take one out of the reserve or the waste. It goes by
// face-down cards too, so a player is told only Game.Stuck.
func (p *Position) Stuck() bool {
	if p.Won() || p.drawingHelps() {
		return false
	}
	// Only moves between columns remain. They do not depend on the stock, so
	// each arrangement that they reach is tried against one whole pass.
	reached := []Position{*p}
	for i := 0; i < len(reached); i++ {
		for _, m := range reached[i].Legal(nil) {
			if m == Draw {
				continue
			}
			if m.to() == foundation || m.from() == reserve {
				return false
			}
			next := reached[i]
			next.apply(m)
			next.settle(nil)
			if next.home > p.home || next.reserveLen < p.reserveLen || next.drawingHelps() {
				return false
			}
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return true
}

// drawingHelps reports whether draws alone bring up a waste card that plays.
func (p *Position) drawingHelps() bool {
	trial := *p
	// The rest of this pass may show other cards than a pass from the start.
	for passes := 0; passes < 2; trial.draw() {
		for to := firstColumn; to <= foundation; to++ {
			if trial.check(newMove(waste, to)) == allowed {
				return true
			}
		}
		if trial.wasteLen == trial.talonLen {
			passes++
		}
	}
	return false
}
