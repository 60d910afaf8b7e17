package rules

import "time"

const (
	pointsPerCard = 5
	winBonus      = 500
)

// Score is the game's score. The time played counts only in a won game.
func (g *Game) Score(played time.Duration) int {
	score := pointsPerCard * g.best
	if !g.Won() {
		return score
	}
	spec := g.position.spec
	secondsUnderPar := int(max(spec.parTime-played, 0) / time.Second)
	return score + winBonus + secondsUnderPar + max(spec.parMoves-g.moves, 0)
}
