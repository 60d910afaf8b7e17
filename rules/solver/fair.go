package solver

import (
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// seenIn is the deal with unseen in place of each card that a game, which stands at at, has not
// shown. Fair players are given that or rules.Game.Known, so they cannot cheat.
func (d deal) seenIn(game *rules.Game, at *state) *deal {
	stock, reserve := game.Unseen()
	for _, slot := range at.talon[int(at.talonLen)-stock : at.talonLen] {
		d.talon[slot] = unseen
	}
	for slot := range reserve {
		d.reserve[slot] = unseen
	}
	return &d
}

func unseenCards(game *rules.Game) int {
	stock, reserve := game.Unseen()
	return stock + reserve
}

// winningMove finds a move that is known to win at once, or to reach one of goals in
// cards home. Players weigh only some moves, and for the whole deal, so this comes first.
func winningMove(game *rules.Game, goals []int) (best rules.Move, ok bool) {
	known, _ := game.Known(0)
	most := known
	for _, m := range known.Legal(nil) {
		next := known
		if next.Play(m) == nil && next.Home() > most.Home() {
			best, most = m, next
		}
	}
	return best, most.Won() || slices.ContainsFunc(goals, func(goal int) bool { return known.Home() < goal && goal <= most.Home() })
}
