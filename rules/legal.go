package rules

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
var candidates = func() (moves []Move) {
	addFrom := func(from, lastTarget pile, flag Move) {
		for to := firstColumn; to <= lastTarget; to++ {
			if to != from || from == waste {
				moves = append(moves, newMove(from, to)|flag)
			}
		}
	}
	for from := firstColumn; from <= lastColumn; from++ {
		addFrom(from, foundation, 0)
	}
	moves = append(moves, Draw)
	addFrom(reserve, foundation, 0)
	for from := firstColumn; from < lastColumn; from++ {
		addFrom(from, lastColumn-1, topCardFlag)
	}
	addFrom(waste, foundation, 0)
	return moves
}()

// check is the one place that decides whether a move is legal.
func (p *Position) check(m Move) refusal {
	switch {
	case p.Won():
		return alreadyWon
	case m == Draw && p.talonLen == 0:
		return nothingToDraw
	case m == Draw:
		return allowed
	case m == Undo:
		return nothingToUndo
	case m.String() == "":
		return notAMove
	}
	from, to := m.from(), m.to()
	if (from <= lastColumn && from > p.lastColumn()) || (to != foundation && to > p.lastColumn()) {
		return noSuchColumn
	}
	if m.topCardAlone() && !p.spec.topCardMoves {
		return wholeColumnsOnly
	}
	card := p.lead(m)
	switch {
	case card == 0:
		return emptySource
	case to == foundation && p.foundationFor(card) < 0:
		return noFoundation
	case to == foundation:
		return allowed
	case from == to:
		return sameColumn
	case m.topCardAlone() && len(p.column(from)) == 1:
		return loneCard
	}
	onto := p.top(to)
	switch {
	case onto == 0 && from != waste:
		return wasteFillsSpaces
	case onto != 0 && !card.buildsOn(onto):
		return doesNotBuild
	}
	return allowed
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
