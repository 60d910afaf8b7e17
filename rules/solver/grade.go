package solver

import "github.com/canfield-race/canfield/rules"

// Difficulty is how hard a deal is for someone who plays the obvious moves.
type Difficulty string

// The difficulties.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// scale says how many games grade a deal, and the fewest wins among them that
// make it medium and easy.
type scale struct{ games, medium, easy int }

// scales cut each variant's winnable deals into thirds. They must be fitted
// again if the greedy player changes.
var scales = map[rules.Variant]scale{
	rules.Double:       {500, 97, 159},
	rules.Canfield:     {1500, 3, 41},
	rules.CanfieldEasy: {500, 136, 464},
}

// Grade rates a deal by how often a greedy fair player, who overlooks moves at
// random, wins it. About a third of a variant's winnable deals get each grade.
// A deal that cannot be won is Hard, so a grade proves nothing: ask Solve.
func Grade(start rules.Position) Difficulty {
	d, at := load(&start)
	scale := scales[d.variant]
	switch wins := greedyWins(d, &at, scale.games); {
	case wins >= scale.easy:
		return Easy
	case wins >= scale.medium:
		return Medium
	}
	return Hard
}

// greedyWins counts the wins in so many games. The player looks only at
// face-up cards, so d need not hide the others.
func greedyWins(d *deal, start *state, games int) (wins int) {
	var player greedy
	for range games {
		at := *start
		player.idlePasses = 0
		for next := player.plan(d, &at); next != nil; next = player.plan(d, &at) {
			d.play(&at, next[0])
		}
		if d.won(&at) {
			wins++
		}
	}
	return wins
}
