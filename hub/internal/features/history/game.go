package history

import (
	"github.com/canfield-race/canfield/hub/model"
)

// GameOf is the result of a seat whose game has ended.
func GameOf(room *model.Room, seat model.Seat) model.Game {
	game := model.Game{
		Code: room.Code, Kind: string(room.Kind), Variant: room.Options.Variant, Day: room.Day, At: room.OverAt,
		Known: room.Options.Seed != "", Seats: len(room.Seats), Place: seat.Place, First: seat.First,
		Best: seat.Best, Milli: seat.EndedMilli, Moves: seat.N, Score: seat.Score, Goal: room.Options.ShortGoal(), HeadStart: seat.HeadStart.Cards,
		Details: model.Details{Scripted: !seat.ByPerson(), TakenUp: room.TakenUp(), Opening: room.Opening, AfterBest: model.Span{Milli: seat.EndedMilli - seat.Peak().Milli, Moves: seat.N - seat.Peak().Moves}},
	}
	copy(game.Splits[:], seat.Splits(room.Options))
	return game
}
