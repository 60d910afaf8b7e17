package solver

import (
	"fmt"

	"github.com/canfield-race/canfield/rules"
)

// Strength is how well a bot plays.
type Strength string

// The strengths.
const (
	Weak    Strength = "weak"    // plays what is face up, and overlooks some of it
	Average Strength = "average" // remembers the stock and thinks a little ahead
	Strong  Strength = "strong"  // remembers the stock and plans through it
)

var foresights = map[Strength]foresight{
	Average: {width: 2, depth: 3, stride: 3},
	Strong:  {width: 24, depth: 12, stride: 4},
}

// PlayOut is a bot's whole game from start: legal moves without undo, each
// chosen from the cards seen until then. It ends with a win, or where the bot
// finds no way on. It never passes over a move that wins, or that reaches one of
// goals in cards home. Bots with different seeds play differently. It panics on an
// unknown strength.
func PlayOut(start rules.Position, strength Strength, seed uint64, goals ...int) []rules.Move {
	game, plan := rules.NewGame(start, false), newPlayer(strength, noise(seed))
	truth, at := load(&start)
	var played, planned []rules.Move
	for !game.Won() {
		if m, ok := winningMove(game, goals); ok {
			// A new player, since the weak one counts the passes since its own last move.
			planned, plan = []rules.Move{m}, newPlayer(strength, noise(seed))
		} else if len(planned) == 0 {
			planned = spell(nil, plan(truth.seenIn(game, &at), &at)...)
		}
		if len(planned) == 0 {
			break
		}
		m, hidden := planned[0], unseenCards(game)
		if _, err := game.Play(m); err != nil {
			break
		}
		truth.playMove(&at, m)
		played, planned = append(played, m), planned[1:]
		if unseenCards(game) < hidden {
			planned = nil
		}
	}
	return played
}

// newPlayer gives the function that chooses a bot's next steps.
func newPlayer(strength Strength, chance noise) func(known *deal, at *state) []step {
	if strength == Weak {
		return (&greedy{noise: chance}).plan
	}
	f, ok := foresights[strength]
	if !ok {
		panic(fmt.Sprintf("solver: unknown strength %q", strength))
	}
	player := newPlanner(f)
	player.taste = mix(uint64(chance)+1) | 1
	return player.plan
}
