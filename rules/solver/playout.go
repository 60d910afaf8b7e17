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
	game := newSight(&start)
	plan := newPlayer(game.known, strength, noise(seed))
	var played, planned []rules.Move
	for !start.Won() {
		if m, ok := game.winningMove(goals); ok {
			// A new player, since the weak one counts the passes since its own last move.
			planned, plan = []rules.Move{m}, newPlayer(game.known, strength, noise(seed))
		} else if len(planned) == 0 {
			planned = spell(nil, plan(&game.at)...)
		}
		if len(planned) == 0 || start.Play(planned[0]) != nil {
			break
		}
		m := planned[0]
		played, planned = append(played, m), planned[1:]
		if game.play(m) {
			planned = nil
		}
	}
	return played
}

// newPlayer gives the function that chooses a bot's next steps.
func newPlayer(known *deal, strength Strength, chance noise) func(*state) []step {
	if strength == Weak {
		player := greedy{noise: chance}
		return func(at *state) []step {
			if st, ok := player.next(known, at); ok {
				return []step{st}
			}
			return nil
		}
	}
	f, ok := foresights[strength]
	if !ok {
		panic(fmt.Sprintf("solver: unknown strength %q", strength))
	}
	player := newPlanner(known, f)
	player.taste = mix(uint64(chance)+1) | 1
	return player.plan
}
