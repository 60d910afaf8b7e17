package solver

import (
	"strings"
	"testing"

	"github.com/canfield-race/canfield/rules"
)

// beforeTheLastShift plays a deal until a shift would set off the automatic finish.
const beforeTheLastShift = `rf 1f d d d d d d d d d w4 d d d d d d d d d d d d d w4 r4 w4 d d d d w4 w3 t32
	d d d d d d d d d d d d w1 21 w2 d d d d d d d d d d d d d d d wf t13 d d d d d d d d d d w3
	d d d d d d d d d d d d d wf d d d d w2 d d d d d d d d d wf d d wf d d d d d d d w4 d w2 12
	d d d d d d d d w4 d d d d d d w1 d d d w1 d d d d d w1 t41 d d d d d d w1 d d d d d d d w1 w1 21
	r3 rf t12 31 t13 rf w2 t12 t32 d d d wf t23 3f t21 4f t12 2f 4f 2f t12 32 1f 4f 1f 4f 4f
	d d w4 d d d d d d w2 d d d w3 t13 23 42 4f 1f d d w3 d d w4 w4 d d d w4 t24 14 w3 w3 d w1`

func TestAShiftThatSetsOffTheFinishWins(t *testing.T) {
	start := testDeal(rules.Canfield, 159)
	var played []rules.Move
	for text := range strings.FieldsSeq(beforeTheLastShift) {
		m, err := rules.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		played = append(played, m)
	}
	position := *after(t, start, played)

	if result := Solve(t.Context(), position, 0); result.Verdict != Won {
		t.Errorf("the verdict is %s", result.Verdict)
	}
	if found, err := Review(t.Context(), position, nil, 0); err != nil || found.Next != Won {
		t.Errorf("the review finds %+v, %v", found, err)
	}
	d, at := load(&position)
	if moves := spell(nil, d.anyProgress(&at)...); !after(t, position, moves).Won() {
		t.Errorf("the way on for hints and bots is %v", moves)
	}
}
