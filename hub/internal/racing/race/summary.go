package race

import (
	"slices"
	"time"
)

// Summary is all that anyone may know of a room at one moment: no card, no move
// and no secret seed. It never changes.
type Summary struct {
	Code    string
	Kind    Kind
	Phase   Phase
	Options Options
	Quick   bool
	Host    int
	Seats   []SeatSummary
	Awaited []string
	// Former has a player for each time that one has lost a seat, oldest first.
	Former  []string
	Rematch string

	// These are the Deal's.
	Verdict, Difficulty, Day string
	PublicAt                 int64

	Now, CreatedAt, StartsAt, EndsAt, OverAt int64

	// DealtAt is StartsAt as it was before any pause.
	DealtAt int64

	PausedAt   int64
	PausedFor  Reason
	EverPaused bool
	// AwayLimit is how long a player without a socket keeps their seat, 0 for no limit.
	AwayLimit time.Duration
}

// SeatSummary is a seat's part of a Summary. Its fields are Seat's.
type SeatSummary struct {
	Standing
	Player string
	Kind   SeatKind
	Level  string

	Status                             Status
	Reason                             Reason
	Ready, Rematch, Connected, Visited bool
	// AwayFor is how long the seat has had no socket.
	AwayFor time.Duration

	N, Score   int
	Peak       Step
	Climb      []Step
	EndedMilli int64
}

// Summary sums the room up.
func (r *Room) Summary(now int64) *Summary {
	s := &Summary{
		Code: r.Code, Kind: r.Kind, Phase: r.Phase, Options: r.Options, Quick: r.Quick, Host: r.Host,
		Seats: make([]SeatSummary, len(r.Seats)), Awaited: slices.Clone(r.Awaited), Former: r.former, Rematch: r.Rematch,
		Verdict: r.Deal.Verdict, Difficulty: r.Deal.Difficulty, Day: r.Deal.Day, PublicAt: r.Deal.PublicAt,
		Now: now, CreatedAt: r.CreatedAt, StartsAt: r.StartsAt, EndsAt: r.EndsAt, OverAt: r.OverAt,
		DealtAt: r.StartsAt - r.pausedMilli, PausedAt: r.PausedAt, PausedFor: r.PausedFor, EverPaused: r.pauses > 0,
		AwayLimit: r.awayLimit(),
	}
	for i, standing := range r.Standings() {
		seat := r.Seats[i]
		s.Seats[i] = SeatSummary{
			Standing: standing, Player: seat.Player, Kind: seat.Kind, Level: seat.Level,
			Status: seat.Status, Reason: seat.Reason, Ready: seat.Ready, Rematch: seat.Rematch, Connected: seat.Connected(), Visited: seat.Visited,
			N: seat.N(), Score: seat.Score(), Peak: seat.Peak(), Climb: seat.Climb, EndedMilli: seat.EndedMilli,
		}
		if !seat.Connected() {
			s.Seats[i].AwayFor = time.Duration(now-seat.awaySince) * time.Millisecond
		}
	}
	return s
}

// Seat is the seat with this number, or nil.
func (s *Summary) Seat(number int) *SeatSummary {
	return s.find(func(seat SeatSummary) bool { return seat.Number == number })
}

// SeatOf is the seat in which a person plays, or nil.
func (s *Summary) SeatOf(player string) *SeatSummary {
	return s.find(func(seat SeatSummary) bool { return seat.Player == player && seat.Kind == Human })
}

func (s *Summary) find(match func(SeatSummary) bool) *SeatSummary {
	if i := slices.IndexFunc(s.Seats, match); i >= 0 {
		return &s.Seats[i]
	}
	return nil
}

// People are the seats that persons play.
func (s *Summary) People() []SeatSummary {
	return slices.DeleteFunc(slices.Clone(s.Seats), func(seat SeatSummary) bool { return seat.Kind != Human })
}
