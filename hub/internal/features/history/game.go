package history

import (
	"cmp"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Game is one player's result, as stored and sent.
type Game struct {
	Code    string        `json:"code"`
	Kind    string        `json:"kind"`
	Variant rules.Variant `json:"variant"`
	Day     string        `json:"day,omitempty"`
	At      int64         `json:"at"`
	// Known is set for a chosen seed, which may have been played before.
	Known bool `json:"known,omitempty"`
	Seats int  `json:"seats"`
	Place int  `json:"place"`
	// First is set for the one winner of a race, and of a daily once its day has closed.
	First bool  `json:"first,omitempty"`
	Best  int   `json:"best"`
	Milli int64 `json:"ms"`
	Moves int   `json:"moves"`
	Score int   `json:"score"`
	// Goal is 0 for the whole deal. HeadStart counted towards it.
	Goal      int `json:"goal,omitempty"`
	HeadStart int `json:"headStart,omitempty"`
	Details
}

// Details are the parts of a result that it may lack.
type Details struct {
	// Scripted is set for a game that was too fast for a person, or a bot's.
	Scripted bool `json:"scripted,omitempty"`
	TakenUp  bool `json:"takenUp,omitempty"`
	// Opening counts the moves that a game was taken up after.
	Opening int `json:"opening,omitempty"`
	// Splits has 0 for those that were not reached.
	Splits [race.Splits]int64 `json:"splits,omitzero"`
	// AfterBest is what was played after the last card that counts.
	AfterBest Span `json:"afterBest,omitzero"`
}

// Span is a stretch of a game.
type Span struct {
	Milli int64 `json:"ms"`
	Moves int   `json:"moves"`
}

// GameOf is the result of a seat whose game has ended.
func GameOf(room *race.Summary, seat race.SeatSummary) Game {
	game := Game{
		Code: room.Code, Kind: string(room.Kind), Variant: room.Options.Variant, Day: room.Day, At: room.OverAt,
		Known: room.Options.Seed != "", Seats: len(room.Seats), Place: seat.Place, First: seat.First,
		Best: seat.Peak.Best, Milli: seat.EndedMilli, Moves: seat.N, Score: seat.Score, Goal: room.Options.Goal, HeadStart: seat.HeadStart.Cards,
		Details: Details{Scripted: !seat.ByPerson(), TakenUp: room.TakenUp, Opening: room.Opening, AfterBest: Span{seat.EndedMilli - seat.Peak.Milli, seat.N - seat.Peak.Moves}},
	}
	copy(game.Splits[:], seat.Splits(room.Options))
	return game
}

// Won reports whether the goal was reached.
func (g Game) Won() bool { return g.Best+g.HeadStart >= cmp.Or(g.Goal, g.Variant.Cards()) }

// played reports whether the game counts at all.
func (g Game) played() bool { return g.Moves > g.Opening }

// ranked reports whether the game counts for places and streaks.
func (g Game) ranked() bool { return !g.Scripted && !g.TakenUp }

// Timed reports whether its times can be a player's best.
func (g Game) Timed() bool { return g.ranked() && !g.Known && g.HeadStart == 0 }
