package rules

// unseen stands for a card that the player has not seen. Its rank and its suit
// are no card's, so it fits nowhere and never goes home by itself.
const (
	unseen     Card = 0x4f
	unseenText      = "??"
)

// Known gives the position after this many undos, as far as the player knows it:
// each card that has never shown is a blank that fits nowhere, and is written
// "??". So nothing that is worked out from it can give a card away. It reports
// false if the game does not allow that many undos. The position is for Play,
// Legal, Foundation and Board, not for a solver.
func (g *Game) Known(undos int) (Position, bool) {
	if undos < 0 || undos > len(g.line) {
		return Position{}, false
	}
	p := g.position
	if undos > 0 {
		p = g.after(len(g.line) - undos)
	}
	for i := p.talonLen - g.leastStock; i < p.talonLen; i++ {
		p.talon[i] = unseen
	}
	for i := range g.unseenReserve() {
		p.reserve[i] = unseen
	}
	return p, true
}

// Unseen counts the cards that have never shown: the stock's last and the
// reserve's lowest, as they were dealt. An undo does not raise it.
func (g *Game) Unseen() (stock, reserve int) { return int(g.leastStock), int(g.unseenReserve()) }

func (g *Game) unseenReserve() uint8 { return max(g.leastReserve, 1) - 1 }

// look notes how far into the stock and the reserve the player has seen.
func (g *Game) look() {
	g.leastStock = min(g.leastStock, g.position.talonLen-g.position.wasteLen)
	g.leastReserve = min(g.leastReserve, g.position.reserveLen)
}
