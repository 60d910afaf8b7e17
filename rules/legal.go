package rules

import (
	"maps"
	"slices"
)

// Legal appends the legal moves to moves, sorted by their notation. Undo
// belongs to a Game and is never among them.
func (p *Position) Legal(moves []Move) []Move {
	for _, m := range candidates {
		if p.check(m) == allowed {
			moves = append(moves, m)
		}
	}
	return moves
}

// candidates is every move that is legal in some position, sorted.
var candidates = slices.DeleteFunc(slices.SortedFunc(maps.Values(movesByText), Move.Compare), func(m Move) bool {
	ontoItself := m.wholeColumn() && m.from() == m.to()
	return m != Draw && (m == Undo || ontoItself || (m.topCardAlone() && (m.from() == m.to() || max(m.from(), m.to()) == lastColumn)))
})

// check is the one place that decides whether a move is legal.
func (p *Position) check(m Move) refusal {
	switch {
	case p.Won():
		return "the game is already won"
	case m == Draw && p.talonLen == 0:
		return "the stock and the waste are both empty"
	case m == Draw:
		return allowed
	case m == Undo:
		return "there is no move to undo"
	case m.String() == "":
		return "that is not a move"
	}
	from, to := m.from(), m.to()
	if (from <= lastColumn && from > p.lastColumn()) || (to != foundation && to > p.lastColumn()) {
		return "this game has only $columns columns"
	}
	if m.topCardAlone() && !p.spec.topCardMoves {
		return "in $game a column moves only as a whole"
	}
	card := p.lead(m)
	switch {
	case card == 0:
		return "$source is empty"
	case to == foundation && p.foundationFor(card) < 0:
		return "$card goes on a foundation after $previous"
	case to == foundation:
		return allowed
	case from == to:
		return "a column cannot move onto itself"
	case m.topCardAlone() && len(p.column(from)) == 1:
		return "$card is alone in its column, so it moves as a whole column: $whole"
	}
	onto := p.top(to)
	switch {
	case onto == 0 && from != waste:
		return "an empty column takes only the waste's top card"
	case onto == 0 || card.buildsOn(onto):
		return allowed
	case m.wholeColumn() && len(p.column(from)) > 1:
		return "the whole column moves, and its $card goes on a $holder"
	}
	return "$card goes on a $holder"
}

// lead is the card that must fit the move's target: the bottom card of a
// whole column, else the source's top card.
func (p *Position) lead(m Move) Card {
	if !m.wholeColumn() {
		return p.top(m.from())
	}
	if column := p.column(m.from()); len(column) > 0 {
		return column[0]
	}
	return 0
}
