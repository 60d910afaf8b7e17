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
// finds no way on. Bots with different seeds play differently. It panics on an
// unknown strength.
func PlayOut(start rules.Position, strength Strength, seed uint64) []rules.Move {
	game := newSight(&start)
	plan := newPlayer(game.known, strength, noise(seed))
	var played []rules.Move
	for !start.Won() {
		moves := spell(nil, plan(&game.at)...)
		if len(moves) == 0 {
			break
		}
		for _, m := range moves {
			if start.Play(m) != nil {
				return played
			}
			played = append(played, m)
			if game.play(m) {
				break
			}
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
