package race

import (
	"cmp"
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
	Leads   []Lead
	// TakenUp is set for a game that began in the middle of an earlier one, after Opening moves.
	TakenUp bool
	Opening int
	// Format is the first that holds all of the log.
	Format int

	// These are the Room's.
	Previous, Chat       string
	Removed, Queued, Out []string
	Round                *Round
	Closes               bool
	// Hosting is the player who acts as host, and Missing those whom a round waits for.
	Hosting string
	Missing []string
	// HostAway is as in Round, for the round after this.
	HostAway int64
	// StartOpensAt and CallOpensAt are from when others than the host may start and call
	// time, and AwaitedUntil is how long seats are kept. Each is 0 if that is not in sight.
	StartOpensAt, CallOpensAt, AwaitedUntil int64

	// These are the Deal's.
	Verdict, Difficulty, Day string
	PublicAt                 int64

	Now, CreatedAt, StartsAt, EndsAt, OverAt int64

	// DealtAt is StartsAt as it was before any pause.
	DealtAt int64

	PausedAt  int64
	PausedFor Reason
	// AwayLimit is how long a player without a socket keeps their seat, 0 for no limit.
	AwayLimit time.Duration
}

// SeatSummary is a seat's part of a Summary. Its fields are Seat's.
type SeatSummary struct {
	Standing
	Player string
	Kind   SeatKind
	Level  string
	// Name numbers a bot's name, and Order rises with each who sits down.
	Name, Order int
	HeadStart   HeadStart
	HintsUsed   int

	Status                             Status
	Reason                             Reason
	Ready, Rematch, Connected, Visited bool
	// AwayFor is how long the seat has had no socket.
	AwayFor time.Duration

	N, Score   int
	Reserve    int
	Peak       Step
	Climb      []Step
	EndedMilli int64
	// Scripted is set once the game has ended, if it was faster than a person's can be.
	Scripted bool
	// Absent is set for someone who stopped before the cards showed, or was stopped while away with no move made.
	Absent bool
}

// Summary sums the room up.
func (r *Room) Summary(now int64) *Summary {
	s := &Summary{
		Code: r.Code, Kind: r.Kind, Phase: r.Phase, Options: r.Options, Quick: r.Quick, Host: r.Host,
		Seats: make([]SeatSummary, len(r.Seats)), Awaited: slices.Clone(r.Awaited), Former: r.former, Rematch: r.Rematch, Leads: r.leads, TakenUp: len(r.Opening) > 0, Opening: len(r.Opening),
		Verdict: r.Deal.Verdict, Difficulty: r.Deal.Difficulty, Day: r.Deal.Day, PublicAt: r.Deal.PublicAt,
		Now: now, CreatedAt: r.CreatedAt, StartsAt: r.StartsAt, EndsAt: r.EndsAt, OverAt: r.OverAt,
		DealtAt: r.StartsAt - r.pausedMilli, PausedAt: r.PausedAt, PausedFor: r.PausedFor,
		AwayLimit: r.awayLimit(), Format: r.Format, Previous: r.Previous, Chat: cmp.Or(r.Chat, r.Code),
		Removed: r.Removed, Queued: r.Queued, Out: r.Out, Round: r.Round, Closes: r.Closes,
		Hosting: r.Hosting(), HostAway: r.hostAway(), StartOpensAt: r.startOpensAt(), CallOpensAt: r.callOpensAt(),
	}
	if r.Phase == Waiting && len(r.Awaited) > 0 {
		s.AwaitedUntil = r.opensAt()
	}
	if r.Phase == Waiting && r.Round != nil {
		s.Missing = r.missing()
	}
	for i, standing := range r.Standings() {
		seat := r.Seats[i]
		s.Seats[i] = SeatSummary{
			Standing: standing, Player: seat.Player, Kind: seat.Kind, Level: seat.Level,
			Status: seat.Status, Reason: seat.Reason, Ready: seat.Ready, Rematch: seat.Rematch, Connected: seat.Connected(), Visited: seat.Visited,
			N: seat.N(), Score: seat.Score(), Peak: seat.Peak(), Climb: seat.Climb, EndedMilli: seat.EndedMilli, Scripted: r.scripted(seat), Absent: seat.absent,
			Name: cmp.Or(seat.Name, seat.Number+1) - 1, Order: seat.order, HeadStart: seat.HeadStart.Within(r.Options), HintsUsed: seat.HintsUsed,
		}
		if seat.Game != nil {
			position := seat.Game.Position()
			s.Seats[i].Reserve = position.Reserve()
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

// Climbed reports whether any seat has played a card home.
func (s *Summary) Climbed() bool {
	return s.find(func(seat SeatSummary) bool { return len(seat.Climb) > 1 }) != nil
}
