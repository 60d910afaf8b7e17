package rules

import "testing"

func TestGoesOn(t *testing.T) {
	for card, want := range map[Card][2]string{
		cardsOf("JD")[0]: {"a black Q", "10♦"},
		cardsOf("9S")[0]: {"a red 10", "8♠"},
		cardsOf("KH")[0]: {"a black A", "Q♥"},
		cardsOf("AC")[0]: {"a red 2", "K♣"},
		0:                {"nothing", "nothing"},
		unseen:           {"nothing", "nothing"},
	} {
		if column, foundation := card.GoesOn(); [2]string{column, foundation} != want {
			t.Errorf("%q goes on %s and %s, want %v", card, column, foundation, want)
		}
	}
}
