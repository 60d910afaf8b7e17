package solver

import (
	"strings"

	"github.com/canfield-race/canfield/rules"
)

// spell appends the steps to moves as moves of the rules.
func spell(moves []rules.Move, steps ...step) []rules.Move {
	for _, st := range steps {
		for range st.draws {
			moves = append(moves, rules.Draw)
		}
		if st.shifts {
			moves = append(moves, moveOf("t", st.from, st.shiftTo))
		}
		if st.to != nowhere {
			moves = append(moves, moveOf("", st.from, st.to))
		}
	}
	return moves
}

// playMove makes a legal move other than an undo.
func (d *deal) playMove(s *state, m rules.Move) {
	if m == rules.Draw {
		d.play(s, d.drawStep(s))
	} else {
		d.play(s, stepOf(m))
	}
}

// pileLetters has the notation of each end of a step.
const pileLetters = "12345wrf"

func moveOf(prefix string, from, to uint8) rules.Move {
	m, _ := rules.ParseMove(prefix + pileLetters[from:from+1] + pileLetters[to:to+1])
	return m
}

// stepOf takes a move from one pile to another.
func stepOf(m rules.Move) step {
	piles, shifts := strings.CutPrefix(m.String(), "t")
	from, to := uint8(strings.IndexByte(pileLetters, piles[0])), uint8(strings.IndexByte(pileLetters, piles[1]))
	if shifts {
		return step{from: from, to: nowhere, shifts: true, shiftTo: to}
	}
	return step{from: from, to: to}
}
