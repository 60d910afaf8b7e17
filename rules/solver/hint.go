package solver

import (
	"slices"

	"github.com/canfield-race/canfield/rules"
)

var hintForesight = foresight{width: 64, depth: 16, stride: 1}

// Hint suggests the move after played, which may hold undos, from the cards
// that the game has shown so far. It never suggests an undo, and following it
// again and again comes to an end. A move that wins, or that reaches one of goals
// in cards home, comes before any other. It reports false if the game is won, if
// it sees no way on, or if played is not a legal game.
func Hint(start rules.Position, played []rules.Move, goals ...int) (rules.Move, bool) {
	game, undoable := newSight(&start), rules.NewGame(start, true)
	// A plan made afresh after every draw could circle the stock for ever. So
	// it is made at the anchor, and kept for as long as the game follows it.
	anchor, since := game.at, 0
	var earlier []state
	for i, m := range played {
		if _, err := undoable.Play(m); err != nil {
			return 0, false
		}
		if m == rules.Undo {
			game.at, earlier = earlier[len(earlier)-1], earlier[:len(earlier)-1]
			anchor, since = game.at, i+1
			continue
		}
		earlier = append(earlier, game.at)
		shown := game.play(m)
		turnedOver := m == rules.Draw && game.at.wasteLen == 0
		reversible := (m == rules.Draw || moveSteps[m].shifts) && game.at.talonLen == anchor.talonLen
		if shown || turnedOver || !reversible {
			anchor, since = game.at, i+1
		}
	}
	if undoable.Won() {
		return 0, false
	}
	m, ok := game.winningMove(goals)
	if !ok {
		m, ok = nextHint(game, &anchor, played[since:])
	}
	return m, ok && undoable.Check(m) == nil
}

// nextHint goes on with the plan from anchor if the draws and shifts made since
// then have followed it.
func nextHint(game *sight, anchor *state, since []rules.Move) (rules.Move, bool) {
	if len(since) > 0 {
		// Planning anew in the middle of an uncovering could shift the card back.
		if st := moveSteps[since[len(since)-1]]; st.shifts && game.at.wanted.has(game.at.columns[st.from].top()) {
			return plainMoves[st.from][foundation], true
		}
	}
	player := newPlanner(game.known, hintForesight)
	route := spell(nil, player.plan(anchor)...)
	if len(since) < len(route) && slices.Equal(route[:len(since)], since) {
		return route[len(since)], true
	}
	route = spell(nil, player.plan(&game.at)...)
	if len(route) > 0 {
		return route[0], true
	}
	return 0, false
}
