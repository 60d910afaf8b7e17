package rules

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
)

// Shuffle gives the order of the cards for a normalized seed. It never
// changes: a seed deals the same cards for ever.
func Shuffle(v Variant, seed string) []Card {
	type keyed struct {
		key  [sha256.Size]byte
		card Card
	}
	cards := make([]keyed, v.Cards())
	for i := range cards {
		cards[i].key = sha256.Sum256([]byte("canfield/v1/card/" + strconv.Itoa(i) + "/" + seed))
		cards[i].card = newCard(uint8(i%ranks), uint8(i%52/ranks))
	}
	slices.SortFunc(cards, func(a, b keyed) int { return bytes.Compare(a.key[:], b.key[:]) })
	deck := make([]Card, len(cards))
	for i := range cards {
		deck[i] = cards[i].card
	}
	return deck
}

// Deal lays out a deck, as from Shuffle, and plays what then happens by
// itself. It panics if the deck's size is not the variant's.
func Deal(v Variant, deck []Card) Position {
	if len(deck) != v.Cards() {
		panic(fmt.Sprintf("rules: a deck of %d cards for %s", len(deck), v))
	}
	p := Position{spec: v.spec(), reserveLen: reserveSize}
	deck = deck[copy(p.reserve[:], deck):]
	p.base = deck[0].rank()
	p.foundations[0], p.home = deck[0], 1
	for column := range p.spec.columns {
		p.push(firstColumn+pile(column), deck[1+column])
	}
	p.talonLen = uint8(copy(p.talon[:], deck[1+p.spec.columns:]))
	p.settle(nil)
	return p
}
