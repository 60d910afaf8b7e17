package rules

import (
	"fmt"
	"strings"
)

// Move is one move, legal or not. The zero Move is no move. Its numeric value
// is private: store and send its String.
type Move uint8

// The two moves that name no pile.
const (
	Draw Move = 1<<7 + iota
	Undo
)

// pile is one end of a move. A Move holds its source in the low three bits,
// its target in the next three, and then topCardFlag.
type pile uint8

const (
	firstColumn pile = 1
	lastColumn  pile = maxColumns
	waste       pile = 6 // as a source
	reserve     pile = 7 // as a source
	foundation  pile = 6 // as a target

	topCardFlag Move = 1 << 6

	sourceLetters = "12345wr"
	targetLetters = "12345f"
)

func newMove(from, to pile) Move { return Move(from | to<<3) }

func (m Move) from() pile { return pile(m & 7) }

func (m Move) to() pile { return pile(m >> 3 & 7) }

func (m Move) topCardAlone() bool { return m&topCardFlag != 0 }

// wholeColumn reports whether m carries a column rather than one card.
func (m Move) wholeColumn() bool {
	return m.from() <= lastColumn && m.to() != foundation && !m.topCardAlone()
}

// moveTexts has the notation of every Move, and "" for values that are none.
var moveTexts, movesByText = moveNotation()

func moveNotation() (texts [256]string, moves map[string]Move) {
	texts[Draw], texts[Undo] = "d", "u"
	for from := firstColumn; from <= reserve; from++ {
		for to := firstColumn; to <= foundation; to++ {
			m := newMove(from, to)
			texts[m] = string([]byte{sourceLetters[from-1], targetLetters[to-1]})
			if m.wholeColumn() {
				texts[m|topCardFlag] = "t" + texts[m]
			}
		}
	}
	moves = map[string]Move{}
	for m, text := range texts {
		if text != "" {
			moves[text] = Move(m)
		}
	}
	return texts, moves
}

// ParseMove reads a move's notation, such as "wf", in any letter case.
func ParseMove(text string) (Move, error) {
	if m, ok := movesByText[strings.ToLower(text)]; ok {
		return m, nil
	}
	return 0, fmt.Errorf("%s is not a move: moves look like d, wf, r2, 13, t12 or u", quote(text))
}

// String is the move's notation.
func (m Move) String() string { return moveTexts[m] }

// Compare orders moves by their notation.
func (m Move) Compare(other Move) int { return strings.Compare(m.String(), other.String()) }

// MarshalText writes the move's notation.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a move as ParseMove does.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}
