package rules

import "strings"

const visibleWaste = 3

// Board is what a player sees of a Position: it holds no face-down card.
// Cards are in notation, and a pile lists them bottom to top with spaces
// between. Its JSON is the protocol's board.
type Board struct {
	Base        string   `json:"base"`
	Foundations []string `json:"foundations"` // top cards, "" where empty
	Columns     []string `json:"columns"`
	Reserve     int      `json:"reserve"`
	ReserveTop  string   `json:"reserveTop"`
	Stock       int      `json:"stock"`
	Waste       int      `json:"waste"`
	WasteTop    string   `json:"wasteTop"` // three cards at most
	Home        int      `json:"home"`
}

// Board gives what a player sees.
func (p *Position) Board() Board {
	// A board is made for every move, so its piles share two allocations.
	piles := make([]string, p.spec.foundations+p.spec.columns)
	var text strings.Builder
	text.Grow(3 * (int(p.columnEnds[maxColumns]) + maxFoundations + visibleWaste + 1))
	b := Board{
		Base:        rankLetters[p.base : p.base+1],
		Foundations: piles[:p.spec.foundations:p.spec.foundations],
		Columns:     piles[p.spec.foundations:],
		Reserve:     p.Reserve(),
		ReserveTop:  spellInto(&text, p.top(reserve)),
		Stock:       int(p.talonLen - p.wasteLen),
		Waste:       int(p.wasteLen),
		WasteTop:    spellInto(&text, p.talon[max(p.wasteLen, visibleWaste)-visibleWaste:p.wasteLen]...),
		Home:        p.Home(),
	}
	for i := range b.Foundations {
		b.Foundations[i] = spellInto(&text, p.foundations[i])
	}
	for i := range b.Columns {
		b.Columns[i] = spellInto(&text, p.column(firstColumn+pile(i))...)
	}
	return b
}

// Reserve is the number of cards in the reserve.
func (p *Position) Reserve() int { return int(p.reserveLen) }

// Source is the top card of the pile that m takes from. It is no card for a
// draw, an undo or an empty pile.
func (p *Position) Source(m Move) Card {
	if m == Draw || m == Undo || m.String() == "" {
		return 0
	}
	return p.top(m.from())
}

// Foundation is the index, from the left, of the foundation on which m would
// put its card. It reports false unless m is a legal move to a foundation.
func (p *Position) Foundation(m Move) (int, bool) {
	if m.to() != foundation || p.check(m) != allowed {
		return 0, false
	}
	return p.foundationFor(p.top(m.from())), true
}

// spellInto adds cards to text, and gives what it added.
func spellInto(text *strings.Builder, cards ...Card) string {
	start := text.Len()
	for i, card := range cards {
		if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(card.String())
	}
	return text.String()[start:]
}
