package rules

const (
	maxCards       = 104
	maxColumns     = 5
	maxFoundations = 8
	maxStock       = 85
	reserveSize    = 13
)

// Position is where every card lies, the face-down ones too. It comes from
// Deal. It is a plain value: assignment copies it, and == compares two.
type Position struct {
	spec *spec

	// Slots past a pile's end are kept zero, which is what makes == work.

	tableau    [maxCards]Card        // the columns end to end, each bottom to top
	columnEnds [maxColumns + 1]uint8 // column c is tableau[columnEnds[c-1]:columnEnds[c]]

	talon    [maxStock]Card // the waste bottom to top, then the stock top to bottom
	talonLen uint8
	wasteLen uint8

	reserve    [reserveSize]Card // bottom to top
	reserveLen uint8

	foundations [maxFoundations]Card // top cards
	base        uint8
	home        uint8
}

// Home is the number of cards on the foundations.
func (p *Position) Home() int { return int(p.home) }

// Won reports whether every card is home.
func (p *Position) Won() bool { return int(p.home) == p.spec.cards }

func (p *Position) lastColumn() pile { return pile(p.spec.columns) }

func (p *Position) column(c pile) []Card { return p.tableau[p.columnEnds[c-1]:p.columnEnds[c]] }

// cards is a source pile, bottom to top.
func (p *Position) cards(source pile) []Card {
	switch source {
	case waste:
		return p.talon[:p.wasteLen]
	case reserve:
		return p.reserve[:p.reserveLen]
	}
	return p.column(source)
}

func (p *Position) top(source pile) Card {
	cards := p.cards(source)
	if len(cards) == 0 {
		return 0
	}
	return cards[len(cards)-1]
}

// pop takes the top card from a source pile that has one.
func (p *Position) pop(source pile) Card {
	card := p.top(source)
	switch source {
	case waste:
		copy(p.talon[p.wasteLen-1:], p.talon[p.wasteLen:p.talonLen])
		p.wasteLen--
		p.talonLen--
		p.talon[p.talonLen] = 0
	case reserve:
		p.reserveLen--
		p.reserve[p.reserveLen] = 0
	default:
		p.cut(source, 1)
	}
	return card
}

// cut removes a column's top n cards.
func (p *Position) cut(column pile, n uint8) {
	end, total := p.columnEnds[column], p.columnEnds[maxColumns]
	copy(p.tableau[end-n:], p.tableau[end:total])
	clear(p.tableau[total-n : total])
	for c := column; c <= lastColumn; c++ {
		p.columnEnds[c] -= n
	}
}

// push lays cards, which must not alias the position, on a column.
func (p *Position) push(column pile, cards ...Card) {
	end, total, n := p.columnEnds[column], p.columnEnds[maxColumns], uint8(len(cards))
	copy(p.tableau[end+n:], p.tableau[end:total])
	copy(p.tableau[end:], cards)
	for c := column; c <= lastColumn; c++ {
		p.columnEnds[c] += n
	}
}

// foundationFor is the index of the foundation that takes card, or -1.
func (p *Position) foundationFor(card Card) int {
	var under Card
	if card.rank() != p.base {
		under = card.previous()
	}
	for i, top := range p.foundations[:p.spec.foundations] {
		if top == under {
			return i
		}
	}
	return -1
}
