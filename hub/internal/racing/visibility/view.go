package visibility

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Names gives a player's name by their id.
type Names func(player string) string

// Named are the players whose names the room shows.
func (s *Snapshot) Named() []string {
	players := slices.Clone(s.Awaited)
	for _, seat := range s.Seats {
		if seat.Level == "" {
			players = append(players, seat.Player)
		}
	}
	return players
}

// Of is how a seat is shown. Its kind, shown beside it, labels a bot or a ghost.
func (names Names) Of(seat race.SeatSummary) string {
	if seat.Level != "" {
		return race.BotName(seat.Level, seat.Number)
	}
	return names(seat.Player)
}

// View is a room as one viewer sees it, with what is kept beside its log.
type View struct {
	*Snapshot
	Access   Access
	Names    Names
	Watching int
}

// Message is the view as the protocol gives it.
func (v View) Message() protocol.Room {
	o := v.Options
	room := protocol.Room{
		Code: v.Code, Kind: string(v.Kind), Phase: string(v.Phase), Host: v.Host,
		Options: protocol.Options{
			Variant: o.Variant, Seats: o.Seats, Seed: o.Seed, TimeLimit: o.TimeLimit, Countdown: o.Countdown,
			Undo: o.Undo, Watch: o.Watch, Listed: o.Listed, Difficulty: o.Difficulty,
		},
		Now: v.Now, StartsAt: v.StartsAt, EndsAt: v.EndsAt,
		Commitment: rules.Commitment(v.room.Deal.Seed), Verdict: v.Verdict, Difficulty: v.Difficulty, Day: v.Day,
		Quick: v.Quick, Rematch: v.Rematch, Watching: v.Watching, Barred: v.Access.barred,
		Paused: string(v.PausedFor), PausedAt: v.PausedAt,
		Seats: make([]protocol.Seat, len(v.Seats)),
	}
	room.Seed, _ = v.Seed()
	if v.Access.seated {
		room.You = new(v.Access.seat)
	}
	for i, seat := range v.Seats {
		room.Seats[i] = protocol.Seat{
			Seat: seat.Number, Player: seat.Player, Kind: string(seat.Kind), Name: v.Names.Of(seat), Level: seat.Level,
			Connected: seat.Connected, Ready: seat.Ready, Status: string(seat.Status), Reason: string(seat.Reason),
			N: seat.N, Best: seat.Peak.Best, Score: seat.Score, Milli: seat.EndedMilli, Wins: seat.Wins, Rematch: seat.Rematch,
		}
		if v.Phase == race.Finished || seat.Status == race.Won {
			room.Seats[i].Place = seat.Place
		}
	}
	return room
}

// Board is a seat's face-up cards, or nil if the viewer may not see them.
func (v View) Board(seat int) *rules.Board {
	if v.Access.level(seat) < board {
		return nil
	}
	position := v.room.Seat(seat).Game.Position()
	return new(position.Board())
}
