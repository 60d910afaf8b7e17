package rules

import "time"

const (
	pointsPerCard = 5
	winBonus      = 500
)

// Score is the score of a game whose best is this many cards home. The moves
// and the time count only in a won game.
func (v Variant) Score(best, moves int, played time.Duration) int {
	spec, score := v.spec(), pointsPerCard*best
	if best < spec.cards {
		return score
	}
	secondsUnderPar := int(max(spec.parTime-played, 0) / time.Second)
	return score + winBonus + secondsUnderPar + max(spec.parMoves-moves, 0)
}
