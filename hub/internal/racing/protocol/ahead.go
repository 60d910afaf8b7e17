package protocol

import (
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// Outlook is what a move would lead to, as far as the cards seen so far tell.
// With it a page shows moves before their answers, and needs no rules.
type Outlook struct {
	Move rules.Move
	// Board has "??" for a card that has yet to be seen.
	Board rules.Board
	// Choices is nil once such a card has come up, since much may follow from it.
	// Its Stuck is not sent.
	Choices *Choices
	Ahead   []Outlook
}

// EncodeAhead is Encode with one more field. "ahead" has an object for each
// move, with "legal", "homes", "ahead", and in "board" the fields that change.
func (b *Board) EncodeAhead(ahead []Outlook) []byte {
	text := b.Encode()
	t := append(make(jsonText, 0, 4096), text[:len(text)-1]...)
	return t.ahead(&b.Board, ahead).plain("}")
}

func (t jsonText) ahead(before *rules.Board, outlooks []Outlook) jsonText {
	if len(outlooks) == 0 {
		return t
	}
	t = t.plain(`,"ahead":{`)
	for i := range outlooks {
		o := &outlooks[i]
		t = t.notation(comma(i), o.Move.String()).plain(`:{"board":`).changes(before, &o.Board)
		if o.Choices != nil {
			t = list(t, `,"legal":`, o.Choices.Legal, rules.Move.String).homes(o.Choices.Homes)
		}
		t = t.ahead(&o.Board, o.Ahead).plain("}")
	}
	return t.plain("}")
}

// changes always has the waste's size, so that every other field follows a comma.
func (t jsonText) changes(was, is *rules.Board) jsonText {
	t = t.number(`{"waste":`, is.Waste)
	if is.Stock != was.Stock {
		t = t.number(`,"stock":`, is.Stock)
	}
	if is.WasteTop != was.WasteTop {
		t = t.notation(`,"wasteTop":`, is.WasteTop)
	}
	if is.Reserve != was.Reserve {
		t = t.number(`,"reserve":`, is.Reserve).notation(`,"reserveTop":`, is.ReserveTop)
	}
	if is.Home != was.Home {
		t = list(t, `,"foundations":`, is.Foundations, asItIs).number(`,"home":`, is.Home)
	}
	if !slices.Equal(is.Columns, was.Columns) {
		t = list(t, `,"columns":`, is.Columns, asItIs)
	}
	return t.plain("}")
}
