package rules

// Card is a playing card. The zero Card is no card.
type Card uint8

// A Card holds its rank, 1 to 13, in the low four bits and its suit above.
const (
	ranks       = 13
	rankLetters = "A23456789TJQK"
	suitLetters = "CDHS"
)

var suitSymbols = [...]string{"♣", "♦", "♥", "♠"}

func newCard(rank, suit uint8) Card { return Card(suit<<4 | (rank + 1)) }

// rank is 0 for an ace to 12 for a king.
func (c Card) rank() uint8 { return uint8(c)&15 - 1 }

func (c Card) suit() uint8 { return uint8(c) >> 4 }

func (c Card) red() bool { return c.suit() == 1 || c.suit() == 2 }

// String is the card's notation, such as "TH", or "" for no card.
func (c Card) String() string {
	switch c {
	case 0:
		return ""
	case unseen:
		return unseenText
	}
	return string([]byte{rankLetters[c.rank()], suitLetters[c.suit()]})
}

// face is the card as a player reads it, such as "10♥".
func (c Card) face() string { return rankFace(c.rank()) + suitSymbols[c.suit()] }

// GoesOn gives the rank's letter and the colour, "red" or "black", of what a card may be put on
// in a column, and the card that it follows on a foundation.
func (c Card) GoesOn() (rank, colour string, foundation Card) {
	above := rankAbove(c.rank())
	if c.red() {
		return rankLetters[above : above+1], "black", c.previous()
	}
	return rankLetters[above : above+1], "red", c.previous()
}

func rankFace(rank uint8) string {
	if rankLetters[rank] == 'T' {
		return "10"
	}
	return rankLetters[rank : rank+1]
}

func rankAbove(rank uint8) uint8 { return (rank + 1) % ranks }

// previous is the card that c follows on a foundation.
func (c Card) previous() Card { return newCard((c.rank()+ranks-1)%ranks, c.suit()) }

// buildsOn reports whether c may lie on other in a column.
func (c Card) buildsOn(other Card) bool {
	return c.red() != other.red() && rankAbove(c.rank()) == other.rank() && c != unseen
}
