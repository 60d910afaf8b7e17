package visibility

import (
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Game shows a seat's game as it stands. It encodes each level's message once,
// when someone first needs it, so it must not outlive a change to the seat.
type Game struct {
	Seat *race.Seat

	cards    rules.Board
	messages [Own + 1][]byte
}

// Message is the text for a level above Nothing.
func (g *Game) Message(level Level) []byte {
	if g.messages[level] == nil {
		g.messages[level] = g.encode(level)
	}
	return g.messages[level]
}

func (g *Game) encode(level Level) []byte {
	seat, position := g.Seat, g.Seat.Game.Position()
	if level == Progress {
		return protocol.Progress{Seat: seat.Number, N: seat.N(), Home: position.Home(), Best: seat.Best(), Reserve: position.Reserve()}.Encode()
	}
	if g.cards.Columns == nil {
		g.cards = position.Board()
	}
	message := protocol.Board{Seat: seat.Number, N: seat.N(), Best: seat.Best(), Score: seat.Score(), Board: g.cards}
	if seat.N() > 0 {
		message.Move, message.Auto = seat.Played.Moves[seat.N()-1], append([]rules.Move{}, seat.LastAuto...)
	}
	if level == Own {
		message.Choices = choices(seat, &position)
	}
	return message.Encode()
}

func choices(seat *race.Seat, position *rules.Position) *protocol.Choices {
	own := &protocol.Choices{Legal: []rules.Move{}, Stuck: position.Stuck()}
	if seat.Status == race.Playing {
		own.Legal = seat.Game.Legal()
	}
	for _, m := range own.Legal {
		if index, ok := position.Foundation(m); ok {
			if own.Homes == nil {
				own.Homes = map[rules.Move]int{}
			}
			own.Homes[m] = index
		}
	}
	return own
}
