package rules

import (
	"errors"
	"fmt"
)

// refusal is why a move is not legal. Words are made from it only when someone
// will read them, so checking a move allocates nothing.
type refusal uint8

const (
	allowed refusal = iota
	notAMove
	alreadyWon
	nothingToDraw
	nothingToUndo
	noSuchColumn
	wholeColumnsOnly
	emptySource
	noFoundation
	sameColumn
	loneCard
	wasteFillsSpaces
	doesNotBuild
)

// explain words a refusal. It names face-up cards only.
func (p *Position) explain(m Move, why refusal) error {
	if (why == noFoundation || why == doesNotBuild) && p.lead(m) == unseen {
		return errors.New("that card has not been seen")
	}
	switch why {
	case alreadyWon:
		return errors.New("the game is already won")
	case nothingToDraw:
		return errors.New("the stock and the waste are both empty")
	case nothingToUndo:
		return errors.New("there is no move to undo")
	case noSuchColumn:
		return fmt.Errorf("this game has only %d columns", p.spec.columns)
	case wholeColumnsOnly:
		return fmt.Errorf("in %s a column moves only as a whole", p.spec.title)
	case emptySource:
		return fmt.Errorf("%s is empty", sourceName(m.from()))
	case noFoundation:
		return fmt.Errorf("%s goes on a foundation after %s", p.lead(m).face(), p.lead(m).previous().face())
	case sameColumn:
		return errors.New("a column cannot move onto itself")
	case loneCard:
		return fmt.Errorf("%s is alone in its column, so it moves as a whole column: %s", p.lead(m).face(), m&^topCardFlag)
	case wasteFillsSpaces:
		return errors.New("an empty column takes only the waste's top card")
	case doesNotBuild:
		return p.explainBuild(m)
	default:
		return errors.New("that is not a move")
	}
}

func (p *Position) explainBuild(m Move) error {
	_, colour, _ := p.lead(m).GoesOn()
	need := fmt.Sprintf("%s goes on a %s %s", p.lead(m).face(), colour, rankFace(rankAbove(p.lead(m).rank())))
	if m.wholeColumn() && len(p.column(m.from())) > 1 {
		return fmt.Errorf("the whole column moves, and its %s", need)
	}
	return errors.New(need)
}

func sourceName(source pile) string {
	switch source {
	case waste:
		return "the waste"
	case reserve:
		return "the reserve"
	}
	return fmt.Sprintf("column %d", source)
}
