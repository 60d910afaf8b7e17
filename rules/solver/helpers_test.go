package solver

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/canfield-race/canfield/rules"
)

var strengths = []Strength{Weak, Average, Strong}

func testDeck(v rules.Variant, n int) []rules.Card { return rules.Shuffle(v, "test-"+strconv.Itoa(n)) }

func testDeal(v rules.Variant, n int) rules.Position { return rules.Deal(v, testDeck(v, n)) }

func eachVariant(t *testing.T, test func(*testing.T, rules.Variant)) {
	for _, v := range rules.Variants() {
		t.Run(string(v), func(t *testing.T) {
			t.Parallel()
			test(t, v)
		})
	}
}

// after plays moves, which may hold undos, from start.
func after(t *testing.T, start rules.Position, moves []rules.Move) *rules.Position {
	t.Helper()
	game := rules.NewGame(start, true)
	for i, m := range moves {
		if _, err := game.Play(m); err != nil {
			t.Fatalf("move %d, %s: %v", i+1, m, err)
		}
	}
	position := game.Position()
	return &position
}

// ramble makes up to n moves at random. It draws less than chance would, and
// so builds long columns.
func ramble(position rules.Position, n int, random *rand.Rand) (moves []rules.Move) {
	for len(moves) < n {
		legal := position.Legal(nil)
		if len(legal) == 0 {
			break
		}
		m := legal[random.IntN(len(legal))]
		if m == rules.Draw {
			m = legal[random.IntN(len(legal))]
		}
		if position.Play(m) == nil {
			moves = append(moves, m)
		}
	}
	return moves
}
