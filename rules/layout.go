package rules

import "slices"

// Layout lays a Position open for a solver, the face-down cards too. Never
// send one to a player: Board is what they may see.
type Layout struct {
	Variant      Variant
	Draw         int  // cards turned by one draw
	TopCardMoves bool // a top card may change columns alone
	AutoBase     bool // base cards go up by themselves

	Foundations []Card   // top cards, the zero Card where empty
	Base        Card     // the card that began the first foundation
	Columns     [][]Card // each bottom to top
	Reserve     []Card   // bottom to top
	Waste       []Card   // bottom to top
	Stock       []Card   // top to bottom
}

// Layout copies out every pile.
func (p *Position) Layout() Layout {
	l := Layout{
		Variant:      p.spec.variant,
		Draw:         int(p.spec.draw),
		TopCardMoves: p.spec.topCardMoves,
		AutoBase:     p.spec.autoBase,
		Foundations:  slices.Clone(p.foundations[:p.spec.foundations]),
		Base:         newCard(p.base, p.foundations[0].suit()),
		Reserve:      slices.Clone(p.cards(reserve)),
		Waste:        slices.Clone(p.cards(waste)),
		Stock:        slices.Clone(p.talon[p.wasteLen:p.talonLen]),
	}
	for c := firstColumn; c <= p.lastColumn(); c++ {
		l.Columns = append(l.Columns, slices.Clone(p.column(c)))
	}
	return l
}
