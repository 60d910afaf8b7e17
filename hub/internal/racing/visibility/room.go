package visibility

import (
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

// Scene is a room at one moment, with what is kept beside its log.
type Scene struct {
	*race.Room
	Now      int64
	Players  map[string]*account.Player
	Watching int
}

// Name is how a seat is shown. Its kind, shown beside it, labels a bot or a ghost.
func (s Scene) Name(seat *race.Seat) string {
	if seat.Level != "" {
		return race.BotName(seat)
	}
	return account.NameOf(s.Players[seat.Player])
}

// Barred says why a viewer who has no seat cannot take one, or is "".
func Barred(r *race.Room, v Viewer) string {
	if r.SeatOf(v.Player) == nil {
		if err := r.Admits(v.Player); err != nil {
			return err.Error()
		}
	}
	return ""
}

// View is the room as a viewer may see it.
func (s Scene) View(v Viewer) views.Room {
	view := views.Room{
		Code: s.Code, Kind: string(s.Kind), Phase: string(s.Phase), Host: s.Host, Options: views.Options(s.Options),
		Now: s.Now, CreatedAt: s.CreatedAt, StartsAt: s.StartsAt, EndsAt: s.EndsAt,
		Commitment: rules.Commitment(s.Deal.Seed), Verdict: s.Deal.Verdict, Difficulty: s.Deal.Difficulty, Day: s.Deal.Day,
		Quick: s.Quick, Rematch: s.Rematch, Watching: s.Watching, Barred: Barred(s.Room, v),
		Seats: make([]views.Seat, len(s.Seats)),
	}
	view.Seed, _ = Seed(s.Room, s.Now)
	if own := s.SeatOf(v.Player); own != nil {
		view.You = new(own.Number)
	}
	for _, id := range s.Awaited {
		view.Awaited = append(view.Awaited, account.NameOf(s.Players[id]))
	}
	levels := Of(s.Room, v, s.Now)
	for i, seat := range s.Seats {
		view.Seats[i] = s.seatView(seat, levels[seat.Number])
	}
	return view
}

func (s Scene) seatView(seat *race.Seat, level Level) views.Seat {
	view := views.Seat{
		Seat: seat.Number, Player: seat.Player, Kind: string(seat.Kind), Name: s.Name(seat), Level: seat.Level,
		Connected: seat.Connected(), Ready: seat.Ready, Status: string(seat.Status), Reason: string(seat.Reason),
		N: seat.N(), Best: seat.Best(), Score: seat.Score(), Milli: seat.EndedMilli,
		Wins: s.Wins(seat), Rematch: seat.Rematch, Standing: s.Place(seat),
	}
	if s.Phase == race.Finished || seat.Status == race.Won {
		view.Place = view.Standing
	}
	for _, step := range seat.Climb {
		view.Climb = append(view.Climb, views.Point{Milli: step.Milli, Cards: step.Best})
	}
	if level >= Board {
		position := seat.Game.Position()
		view.Board = new(position.Board())
	}
	return view
}
