package protocol

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

// Boards and progress are nearly all that is sent, and reflection was most of
// their cost, so they are written out by hand. The text is encoding/json's,
// byte for byte: tests compare the two. No string in them needs escaping, as
// each is in the notation of cards or moves.

// jsonText is JSON in the making. Each method appends before, and then a value.
type jsonText []byte

func (t jsonText) plain(before string) jsonText { return append(t, before...) }

func (t jsonText) number(before string, n int) jsonText {
	return strconv.AppendInt(t.plain(before), int64(n), 10)
}

func (t jsonText) notation(before, s string) jsonText {
	return append(append(append(t.plain(before), '"'), s...), '"')
}

func list[T any](t jsonText, before string, items []T, spell func(T) string) jsonText {
	if items == nil {
		return t.plain(before).plain("null")
	}
	t = t.plain(before).plain("[")
	for i, item := range items {
		t = t.notation(comma(i), spell(item))
	}
	return t.plain("]")
}

func comma(index int) string { return ","[:min(index, 1)] }

func asItIs(s string) string { return s }

// Encode is the function Encode, without its copy of the message on the heap.
func (p Progress) Encode() []byte {
	t := make(jsonText, 0, 80).
		number(`{"type":"progress","seat":`, p.Seat).number(`,"n":`, p.N).
		number(`,"home":`, p.Home).number(`,"best":`, p.Best).number(`,"reserve":`, p.Reserve)
	if p.Stuck {
		t = t.plain(`,"stuck":true`)
	}
	if hold := p.Held; hold != nil {
		t = strconv.AppendInt(t.number(`,"held":{"n":`, hold.N).plain(`,"ms":`), hold.Milli, 10)
		t = t.notation(`,"pile":`, hold.Pile).number(`,"seat":`, hold.Seat).plain("}")
	}
	return t.plain("}")
}

// Encode is the function Encode, without its copy of the message on the heap.
func (b *Board) Encode() []byte {
	if b.Via != nil { // rare
		return encodeAny(*b)
	}
	t := make(jsonText, 0, 512).
		number(`{"type":"board","seat":`, b.Seat).number(`,"n":`, b.N).number(`,"best":`, b.Best).number(`,"score":`, b.Score)
	if b.Choices != nil {
		t = t.choices(b.Choices)
	}
	if b.Move != 0 {
		t = t.notation(`,"move":`, b.Move.String())
	}
	if b.Auto != nil {
		t = list(t, `,"auto":`, b.Auto, rules.Move.String)
	}
	if b.Foundation != nil {
		t = t.number(`,"foundation":`, *b.Foundation)
	}
	if b.Held {
		t = t.plain(`,"held":true`)
	}
	cards := &b.Board
	t = t.notation(`,"board":{"base":`, cards.Base)
	t = list(t, `,"foundations":`, cards.Foundations, asItIs)
	t = list(t, `,"columns":`, cards.Columns, asItIs)
	t = t.number(`,"reserve":`, cards.Reserve).notation(`,"reserveTop":`, cards.ReserveTop).
		number(`,"stock":`, cards.Stock).number(`,"waste":`, cards.Waste).notation(`,"wasteTop":`, cards.WasteTop).
		number(`,"home":`, cards.Home).plain("}}")
	return bytes.Clone(t) // t itself stays on the stack
}

func (t jsonText) choices(c *Choices) jsonText {
	t = strconv.AppendBool(list(t, `,"legal":`, c.Legal, rules.Move.String).plain(`,"stuck":`), c.Stuck)
	return t.homes(c.Homes)
}

func (t jsonText) homes(homes map[rules.Move]int) jsonText {
	if len(homes) == 0 {
		return t
	}
	moves := make([]rules.Move, 0, 8)
	for m := range homes {
		moves = append(moves, m)
	}
	slices.SortFunc(moves, func(a, b rules.Move) int { return strings.Compare(a.String(), b.String()) })
	t = t.plain(`,"homes":{`)
	for i, m := range moves {
		t = t.notation(comma(i), m.String()).number(":", homes[m])
	}
	return t.plain("}")
}
