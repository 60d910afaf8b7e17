package rules

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func cardsOf(text string) (cards []Card) {
	for word := range strings.FieldsSeq(text) {
		cards = append(cards, newCard(uint8(strings.IndexByte(rankLetters, word[0])), uint8(strings.IndexByte(suitLetters, word[1]))))
	}
	return cards
}

// sketch is a position with base rank 9, these piles and an empty stock.
func sketch(v Variant, reserveCards, wasteCards string, columns ...string) Position {
	p := Position{spec: v.spec(), base: 8, home: 1}
	p.foundations[0] = cardsOf("9C")[0]
	p.reserveLen = uint8(copy(p.reserve[:], cardsOf(reserveCards)))
	p.talonLen = uint8(copy(p.talon[:], cardsOf(wasteCards)))
	p.wasteLen = p.talonLen
	for i, column := range columns {
		p.push(firstColumn+pile(i), cardsOf(column)...)
	}
	return p
}

func TestRefusalsSayWhy(t *testing.T) {
	double := sketch(Double, "", "7H", "8D", "QS JH", "", "TH", "KS")
	single := sketch(Canfield, "", "", "8D", "QS JH", "7C", "2H")
	for _, c := range []struct {
		position   Position
		move, want string
	}{
		{double, "w1", "7♥ goes on a black 8"},
		{double, "51", "K♠ goes on a red A"},
		{double, "21", "the whole column moves, and its Q♠ goes on a red K"},
		{double, "4f", "10♥ goes on a foundation after 9♥"},
		{double, "13", "an empty column takes only the waste's top card"},
		{double, "31", "column 3 is empty"},
		{double, "rf", "the reserve is empty"},
		{double, "11", "a column cannot move onto itself"},
		{double, "t21", "in Double Canfield a column moves only as a whole"},
		{double, "u", "there is no move to undo"},
		{single, "15", "this game has only 4 columns"},
		{single, "t31", "7♣ is alone in its column, so it moves as a whole column: 31"},
		{single, "t21", "J♥ goes on a black Q"},
		{single, "w1", "the waste is empty"},
		{single, "d", "the stock and the waste are both empty"},
	} {
		m, err := ParseMove(c.move)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := NewGame(c.position, true).Play(m); err == nil || err.Error() != c.want {
			t.Errorf("%s: got %v, want %q", c.move, err, c.want)
		}
	}
}

func TestWhatHappensByItselfIsListedInOrder(t *testing.T) {
	game := NewGame(sketch(Double, "2C 9H 9S", "", "7H", "8S", "3C", "3D", "3H"), true)
	auto := mustPlay(t, game, newMove(1, 2))
	if got, want := spellMoves(auto), "r1 1f r1 1f r1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUndoCanBeTurnedOff(t *testing.T) {
	game := NewGame(Deal(Double, Shuffle(Double, "vec-0")), false)
	mustPlay(t, game, Draw)
	if _, err := game.Play(Undo); err == nil || spellMoves(game.Legal()) != "13 d" {
		t.Errorf("undo gave %v, and the legal moves are %v", err, game.Legal())
	}
}

func TestLongestGameUndoesToTheDealAndStops(t *testing.T) {
	start := Deal(Canfield, Shuffle(Canfield, "vec-0"))
	game := NewGame(start, true)
	for _, m := range []Move{Draw, Undo} {
		for range MaxMoves / 2 {
			mustPlay(t, game, m)
		}
	}
	if game.Position() != start {
		t.Error("undoing every move did not restore the deal")
	}
	if _, err := game.Play(Draw); !errors.Is(err, ErrMoveLimit) || len(game.Legal()) != 0 {
		t.Errorf("past the limit: %v, with legal moves %v", err, game.Legal())
	}
}

func TestScore(t *testing.T) {
	for _, c := range []struct {
		variant     Variant
		best, moves int
		played      time.Duration
		want        int
	}{
		{Double, 103, 1, 0, 515},
		{Double, 104, 262, 200 * time.Second, 520 + 500 + 1000 + 338},
		{Double, 104, 262, 200*time.Second + time.Millisecond, 520 + 500 + 999 + 338},
		{Double, 104, 601, time.Hour, 520 + 500},
		{CanfieldEasy, 52, 100, time.Minute, 260 + 500 + 540 + 200},
	} {
		if got := c.variant.Score(c.best, c.moves, c.played); got != c.want {
			t.Errorf("%+v scores %d", c, got)
		}
	}
}

func TestPlayDoesNotAllocate(t *testing.T) {
	start, line := wonGame(t)
	allocations := testing.AllocsPerRun(1, func() {
		p := start
		for _, m := range line {
			if err := p.Play(m); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("a whole game made %v allocations", allocations)
	}
}
