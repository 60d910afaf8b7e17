package rules

import "testing"

func TestGoesOn(t *testing.T) {
	for card, want := range map[Card][2]string{
		cardsOf("JD")[0]: {"black Q", "TD"},
		cardsOf("9S")[0]: {"red T", "8S"},
		cardsOf("KH")[0]: {"black A", "QH"},
		cardsOf("AC")[0]: {"red 2", "KC"},
	} {
		if rank, colour, foundation := card.GoesOn(); [2]string{colour + " " + rank, foundation.String()} != want {
			t.Errorf("%q goes on %s %s and %s, want %v", card, colour, rank, foundation, want)
		}
	}
}
