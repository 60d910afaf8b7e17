package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKnownBlanksWhatHasNeverShown(t *testing.T) {
	for _, c := range []struct {
		variant        Variant
		seed, moves    string
		stock, reserve int // the blanks in each
	}{
		{Canfield, "22", "", 34, 12},
		{Canfield, "22", "d d", 28, 12},
		{Canfield, "22", "d d u u", 28, 12},
		{Canfield, "22", strings.Repeat("d ", 13), 0, 12},
		{Canfield, "22", "13", 34, 11},
		{Canfield, "22", "13 u", 34, 11},
		{CanfieldEasy, "22", "d d", 32, 12},
	} {
		game := NewGame(Deal(c.variant, Shuffle(c.variant, c.seed)), true)
		for text := range strings.FieldsSeq(c.moves) {
			mustPlay(t, game, movesByText[text])
		}
		known, _ := game.Known(0)
		stock, reserve := strings.Count(spell(known.talon[:]), "??"), strings.Count(spell(known.reserve[:]), "??")
		if stock != c.stock || reserve != c.reserve {
			t.Errorf("%s after %q: %d and %d blanks, want %d and %d", c.variant, c.moves, stock, reserve, c.stock, c.reserve)
		}
	}
}

func TestKnownShowsWhatUndosWould(t *testing.T) {
	walk(t, func(t *testing.T, game *Game) {
		undone := *game
		for undos := range 4 {
			known, ok := game.Known(undos)
			if !ok {
				if undos != len(game.line)+1 {
					t.Errorf("%d undos of %d moves are refused", undos, len(game.line))
				}
				return
			}
			if undos > 0 {
				undone.takeBack()
			}
			got, want := known, undone.position
			if fmt.Sprint(got.Board()) != fmt.Sprint(want.Board()) || !slices.Equal(got.Legal(nil), want.Legal(nil)) {
				t.Errorf("after %d undos: %v, want %v", undos, got.Board(), want.Board())
			}
		}
	})
}

func TestKnownRefusesUndosThatTheGameDoes(t *testing.T) {
	game := NewGame(Deal(Double, Shuffle(Double, "1")), false)
	mustPlay(t, game, Draw)
	for undos, want := range map[int]bool{-1: false, 0: true, 1: false} {
		if _, ok := game.Known(undos); ok != want {
			t.Errorf("Known(%d) reports %t", undos, ok)
		}
	}
}

func TestBlankFitsNowhereAndTakesNothing(t *testing.T) {
	for _, card := range Shuffle(Canfield, "1") {
		p := sketch(Double, "", card.String(), card.String(), "9D", "9D", "9D", "9D")
		p.base, p.foundations[0] = card.rank(), card
		p.reserve[0], p.reserveLen = unseen, 1
		p.push(2, unseen)
		for _, m := range p.Legal(nil) {
			if m != Draw && (p.lead(m) == unseen || m.to() == 2) {
				t.Errorf("with %s, %s is legal", card, m)
			}
		}
	}
}

func TestCopyOfAGameOutlastsUndos(t *testing.T) {
	game := NewGame(Deal(CanfieldEasy, Shuffle(CanfieldEasy, "22")), true)
	for range checkpointEvery + 1 {
		mustPlay(t, game, Draw)
	}
	copied := *game
	want, _ := copied.Known(1)
	for _, m := range []Move{Undo, Undo, movesByText["13"], Draw} {
		mustPlay(t, game, m)
	}
	if got, _ := copied.Known(1); got != want || slices.ContainsFunc(copied.line, func(m Move) bool { return m != Draw }) {
		t.Errorf("the copy has changed to %v, after %v", got.Board(), copied.line)
	}
}

func TestUnseenCardIsRefusedWithoutAName(t *testing.T) {
	p := Deal(Canfield, Shuffle(Canfield, "any"))
	p.reserve[p.reserveLen-1] = unseen
	for _, m := range []Move{newMove(reserve, foundation), newMove(reserve, firstColumn)} {
		if err := p.Play(m); err == nil || err.Error() != "that card has not been seen" {
			t.Errorf("%s gave %v", m, err)
		}
	}
}
