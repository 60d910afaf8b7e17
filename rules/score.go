package rules

import "time"

const (
	pointsPerCard = 5
	winBonus      = 500
)

// ScoreParts is what a score is the sum of, and the pars that it goes by.
type ScoreParts struct {
	// Cards is the points for the cards home. The others are 0 unless the game is won.
	Cards, Win, Time, Moves int

	ParTime  time.Duration
	ParMoves int
}

// Score is the score of a game whose best is this many cards home. The moves
// and the time count only in a won game.
func (v Variant) Score(best, moves int, played time.Duration) int {
	parts := v.ScoreParts(best, moves, played)
	return parts.Cards + parts.Win + parts.Time + parts.Moves
}

// ScoreParts breaks Score down.
func (v Variant) ScoreParts(best, moves int, played time.Duration) ScoreParts {
	spec := v.spec()
	parts := ScoreParts{Cards: pointsPerCard * best, ParTime: spec.parTime, ParMoves: spec.parMoves}
	if best >= spec.cards {
		parts.Win, parts.Time, parts.Moves = winBonus, int(max(spec.parTime-played, 0)/time.Second), max(spec.parMoves-moves, 0)
	}
	return parts
}
