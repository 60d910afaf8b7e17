package sight

import (
	"github.com/canfield-race/canfield/hub/internal/race"
	"github.com/canfield-race/canfield/hub/internal/wire"
	"github.com/canfield-race/canfield/rules"
)

// Game is the message that shows a seat's game at a level above Nothing.
func Game(seat *race.Seat, level Level) wire.Message {
	position := seat.Game.Position()
	if level == Progress {
		return wire.Progress{Seat: seat.Number, N: seat.N(), Home: position.Home(), Best: seat.Best(), Reserve: position.Reserve()}
	}
	message := wire.Board{Seat: seat.Number, N: seat.N(), Best: seat.Best(), Score: seat.Score(), Board: position.Board()}
	if seat.N() > 0 {
		message.Move, message.Auto = seat.Played.Moves[seat.N()-1], append([]rules.Move{}, seat.LastAuto...)
	}
	if level == Own {
		message.Choices = choices(seat, &position)
	}
	return message
}

func choices(seat *race.Seat, position *rules.Position) *wire.Choices {
	own := &wire.Choices{Legal: []rules.Move{}, Stuck: position.Stuck()}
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
