package visibility

import (
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Game shows a seat's game as it stands. It encodes each message once, when
// someone first needs it, so it must not outlive a change to the seat. It is not
// safe for concurrent use.
type Game struct {
	seat     *race.Seat
	cards    rules.Board
	messages [own + 1][]byte
}

// GameOf is the Game of a seat.
func GameOf(seat *race.Seat) *Game { return &Game{seat: seat} }

// Games has the Game of each seat.
func (s *Snapshot) Games() []*Game {
	games := make([]*Game, len(s.room.Seats))
	for i, seat := range s.room.Seats {
		games[i] = GameOf(seat)
	}
	return games
}

// Seat is the seat's number.
func (g *Game) Seat() int { return g.seat.Number }

// Message is as much of the game as a viewer may see, or nil for nothing.
func (g *Game) Message(a Access) []byte {
	level := a.level(g.seat.Number)
	if level != nothing && g.messages[level] == nil {
		g.messages[level] = g.encode(level)
	}
	return g.messages[level]
}

func (g *Game) encode(level level) []byte {
	seat, position := g.seat, g.seat.Game.Position()
	if level == progress {
		return protocol.Progress{Seat: seat.Number, N: seat.N(), Home: position.Home(), Best: seat.Best(), Reserve: position.Reserve()}.Encode()
	}
	if g.cards.Columns == nil {
		g.cards = position.Board()
	}
	message := protocol.Board{Seat: seat.Number, N: seat.N(), Best: seat.Best(), Score: seat.Score(), Board: g.cards}
	if seat.N() > 0 {
		message.Move, message.Auto = seat.Played.Moves[seat.N()-1], append([]rules.Move{}, seat.LastAuto...)
	}
	if level == own {
		message.Choices = choices(seat, &position)
	}
	return message.Encode()
}

func choices(seat *race.Seat, position *rules.Position) *protocol.Choices {
	mine := &protocol.Choices{Legal: []rules.Move{}, Stuck: position.Stuck()}
	if seat.Status == race.Playing {
		mine.Legal = seat.Game.Legal()
	}
	for _, m := range mine.Legal {
		if index, ok := position.Foundation(m); ok {
			if mine.Homes == nil {
				mine.Homes = map[rules.Move]int{}
			}
			mine.Homes[m] = index
		}
	}
	return mine
}
