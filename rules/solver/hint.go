package solver

import (
	"slices"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

var hintForesight = foresight{width: 64, depth: 16, stride: 1}

// Hint suggests the move after played, which may hold undos, from the cards
// that the game has shown so far. It never suggests an undo, and following it
// again and again comes to an end. A move that wins, or that reaches one of goals
// in cards home, comes before any other. It reports false if the game is won, if
// it sees no way on, or if played is not a legal game.
func Hint(start rules.Position, played []rules.Move, goals ...int) (rules.Move, bool) {
	game := rules.NewGame(start, true)
	// A plan made afresh after every draw could circle the stock for ever. So it is made before
	// the latest draws and shifts that changed nothing, and kept for as long as they follow it.
	var since []rules.Move
	for _, m := range played {
		hidden := unseenCards(game)
		auto, err := game.Play(m)
		if err != nil {
			return 0, false
		}
		since = append(since, m)
		reversible := strings.HasPrefix(m.String(), "t") || (m == rules.Draw && new(game.Position()).Board().Waste > 0)
		if !reversible || len(auto) > 0 || unseenCards(game) < hidden {
			since = nil
		}
	}
	m, ok := winningMove(game, goals)
	if !ok {
		m = nextHint(game, since)
	}
	return m, game.Check(m) == nil
}

// nextHint goes on with the plan from before some draws and shifts, if they have followed it.
func nextHint(game *rules.Game, since []rules.Move) rules.Move {
	if len(since) > 0 && since[len(since)-1] != rules.Draw {
		// Planning anew in the middle of an uncovering could shift the card back.
		if home := moveOf("", stepOf(since[len(since)-1]).from, foundation); game.Check(home) == nil {
			return home
		}
	}
	for _, followed := range [][]rules.Move{since, nil} {
		known, _ := game.Known(len(followed))
		d, at := load(&known)
		route := spell(nil, newPlanner(hintForesight).plan(d, &at)...)
		if len(followed) < len(route) && slices.Equal(route[:len(followed)], followed) {
			return route[len(followed)]
		}
	}
	return 0
}
