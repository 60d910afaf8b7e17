// Package table is where cards are played: the board, the tools around it, and the lesson.
package table

import (
	"slices"
	"strings"
	"sync"

	"github.com/canfield-race/canfield/rules"
)

var layouts = sync.OnceValue(func() map[rules.Variant]rules.Layout {
	all := map[rules.Variant]rules.Layout{}
	for _, v := range rules.Variants() {
		all[v] = new(rules.Deal(v, rules.Shuffle(v, "any"))).Layout()
	}
	return all
})

// LayoutOf is for a variant's terms, such as how many cards it draws. Its cards are no game's.
func LayoutOf(v rules.Variant) rules.Layout { return layouts()[v] }

// everyCard is one deck, in the order of the cards' codes.
var everyCard = sync.OnceValue(func() []rules.Card {
	return slices.SortedFunc(slices.Values(rules.Shuffle(rules.Canfield, "any")), func(a, b rules.Card) int {
		return strings.Compare(a.String(), b.String())
	})
})
