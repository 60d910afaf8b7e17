package rules

import (
	"testing"
	"time"
)

func TestScoreIsTheSumOfItsParts(t *testing.T) {
	const sample = 4*time.Minute + 45*time.Second
	for _, c := range []struct {
		variant     Variant
		best, moves int
		played      time.Duration
		want        [4]int
	}{
		{Double, 104, 269, sample, [4]int{520, 500, 915, 331}},
		{Double, 104, 269, sample + time.Millisecond, [4]int{520, 500, 914, 331}},
		{Double, 104, 601, time.Hour, [4]int{520, 500, 0, 0}},
		{Double, 103, 1, time.Second, [4]int{515, 0, 0, 0}},
		{Canfield, 52, 269, sample, [4]int{260, 500, 315, 31}},
	} {
		parts := c.variant.ScoreParts(c.best, c.moves, c.played)
		score := c.variant.Score(c.best, c.moves, c.played)
		if [4]int{parts.Cards, parts.Win, parts.Time, parts.Moves} != c.want || score != c.want[0]+c.want[1]+c.want[2]+c.want[3] {
			t.Errorf("%+v: got %d from %+v", c, score, parts)
		}
	}
}
