package visibility

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// View is a room as one viewer sees it, with what is kept beside its log.
type View struct {
	*Snapshot
	Access   Access
	Names    Names
	Watching int
	// Ratings may be nil.
	Ratings Ratings
}

// Ratings gives a player's rating as a room shows it, or nil.
type Ratings func(room *race.Summary, player string) *protocol.Rating

// Rating is a person's in a race among people, or nil.
func (v View) Rating(player string) *protocol.Rating {
	if v.Ratings == nil || v.Kind != race.Race {
		return nil
	}
	return v.Ratings(v.Summary, player)
}

// Message is the view as the protocol gives it.
func (v View) Message() protocol.Room {
	room := protocol.Room{
		Code: v.Code, Kind: string(v.Kind), Phase: string(v.Phase), Host: v.Host, Options: protocol.OptionsOf(v.Options),
		Now: v.Now, StartsAt: v.StartsAt, EndsAt: v.EndsAt,
		Commitment: rules.Commitment(v.room.Deal.Seed), Verdict: v.Verdict, Difficulty: v.Difficulty, Day: v.Day,
		Rated: v.Unrated() == "", Quick: v.Quick, Rematch: v.Rematch, Previous: v.Previous, Watching: v.Watching, Barred: v.Access.barred,
		Paused: string(v.PausedFor), PausedAt: v.PausedAt,
		Closes: v.Closes, StartOpensAt: v.StartOpensAt, CallOpensAt: v.CallOpensAt,
		Out: v.Out, Queued: v.Queued, Removed: v.Removed,
		Seats: make([]protocol.Seat, len(v.Seats)),
	}
	room.Seed, _ = v.Seed()
	if v.Phase == race.Waiting {
		room.Awaited = slices.Concat(v.Awaited, v.Missing)
	}
	if v.Round != nil {
		room.Round, room.Party = v.Round.Number, v.Party(v.Access)
	}
	if v.Access.seated {
		room.You = new(v.Access.seat)
	}
	for i, seat := range v.Seats {
		room.Seats[i] = protocol.Seat{
			Seat: seat.Number, Player: seat.Player, Kind: string(seat.Kind), Name: v.Names.Of(seat), Level: seat.Level,
			Connected: seat.Connected, Ready: seat.Ready, Status: string(seat.Status), Reason: string(seat.Reason),
			N: seat.N, Best: seat.Peak.Best, Score: seat.Score, Milli: seat.EndedMilli, Wins: seat.Wins, Rematch: seat.Rematch,
			HeadStart: seat.HeadStart, HintsUsed: seat.HintsUsed, Scripted: seat.Scripted,
		}
		if seat.Kind == race.Human {
			room.Seats[i].Bot, room.Seats[i].Rating = race.IsBot(seat.Player), v.Rating(seat.Player)
		}
		if v.Phase == race.Finished || seat.Status == race.Won {
			room.Seats[i].Place = seat.Place
		}
	}
	return room
}

// Party is the code of a round's party, or "". Whoever has it can join, so a round's
// own code, which shows a replay, gives it away only if the round is listed.
func (s *Snapshot) Party(a Access) string {
	if s.Round == nil || (!a.Member && (!s.Options.Listed || s.Phase.Over())) {
		return ""
	}
	return s.Round.Party
}

// Board is a seat's face-up cards as far as the viewer may see them, or nil.
func (v View) Board(seat int) *rules.Board {
	if moment, ok := v.Access.moment(v.room, v.room.Seat(seat)); ok {
		return new(moment.Position.Board())
	}
	return nil
}

// Hold says why that board is not the newest, or is nil.
func (v View) Hold(seat int) *protocol.Hold { return holdOf(v.Access, v.room, v.room.Seat(seat)) }
