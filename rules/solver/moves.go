package solver

import (
	"fmt"

	"github.com/canfield-race/canfield/rules"
)

// spell appends the steps to moves as moves of the rules.
func spell(moves []rules.Move, steps ...step) []rules.Move {
	for _, st := range steps {
		for range st.draws {
			moves = append(moves, rules.Draw)
		}
		if st.shifts {
			moves = append(moves, shiftMoves[st.from][st.shiftTo])
		}
		if st.to != nowhere {
			moves = append(moves, plainMoves[st.from][st.to])
		}
	}
	return moves
}

// playMove makes a legal move other than an undo.
func (d *deal) playMove(s *state, m rules.Move) {
	if m == rules.Draw {
		d.play(s, d.drawStep(s))
	} else {
		d.play(s, moveSteps[m])
	}
}

var plainMoves, shiftMoves, moveSteps = moveTables()

func moveTables() (plain, shift [nowhere][nowhere]rules.Move, steps map[rules.Move]step) {
	const letters = "12345wrf"
	steps = map[rules.Move]step{}
	for from := range nowhere {
		for to := range nowhere {
			text := fmt.Sprintf("%c%c", letters[from], letters[to])
			if m, err := rules.ParseMove(text); err == nil {
				plain[from][to], steps[m] = m, step{from: from, to: to}
			}
			if m, err := rules.ParseMove("t" + text); err == nil {
				shift[from][to], steps[m] = m, step{from: from, to: nowhere, shifts: true, shiftTo: to}
			}
		}
	}
	return plain, shift, steps
}
