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
	undo     bool
	cards    rules.Board
	messages [ownAhead + 1][]byte
}

// GameOf is the Game of a seat.
func GameOf(r *race.Room, seat *race.Seat) *Game { return &Game{seat: seat, undo: r.Options.Undo} }

// Games has the Game of each seat.
func (s *Snapshot) Games() []*Game {
	games := make([]*Game, len(s.room.Seats))
	for i, seat := range s.room.Seats {
		games[i] = GameOf(s.room, seat)
	}
	return games
}

// Seat is the seat's number.
func (g *Game) Seat() int { return g.seat.Number }

// Message is as much of the game as a viewer may see, or nil for nothing.
func (g *Game) Message(a Access) []byte { return g.at(a.level(g.seat.Number)) }

// PageMessage is Message, and for the viewer's own game also what its next moves lead to.
func (g *Game) PageMessage(a Access) []byte {
	if a.level(g.seat.Number) == own {
		return g.at(ownAhead)
	}
	return g.Message(a)
}

func (g *Game) at(level level) []byte {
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
	if level >= own {
		message.Choices = choices(seat, &position)
	}
	if level == ownAhead {
		return message.EncodeAhead(lookahead{seat.Game, g.undo}.from(message.Choices))
	}
	return message.Encode()
}

func choices(seat *race.Seat, position *rules.Position) *protocol.Choices {
	mine := &protocol.Choices{Legal: []rules.Move{}, Stuck: position.Stuck()}
	if seat.Status == race.Playing {
		mine.Legal = seat.Game.Legal()
	}
	mine.Homes = homes(position, mine.Legal)
	return mine
}

func homes(position *rules.Position, legal []rules.Move) (homes map[rules.Move]int) {
	for _, m := range legal {
		if index, ok := position.Foundation(m); ok {
			if homes == nil {
				homes = map[rules.Move]int{}
			}
			homes[m] = index
		}
	}
	return homes
}
