package race

import (
	"time"

	"github.com/canfield-race/canfield/rules"
)

// SeatKind is who plays a seat.
type SeatKind string

// The kinds of seat. A bot and a ghost follow a script.
const (
	Human SeatKind = "human"
	Bot   SeatKind = "bot"
	Ghost SeatKind = "ghost"
)

// Status is how far a seat has come.
type Status string

// The statuses.
const (
	Seated  Status = "waiting"
	Playing Status = "playing"
	Won     Status = "won"
	Stopped Status = "stopped"
)

// Done reports whether a seat has won or stopped.
func (s Status) Done() bool { return s == Won || s == Stopped }

// Reason is why a seat stopped, or paused.
type Reason string

// The reasons.
const (
	Chose      Reason = "chose"
	Away       Reason = "away"
	Idle       Reason = "idle"
	TimeUp     Reason = "time"
	OutOfMoves Reason = "moves"
	Closed     Reason = "closed"
	Left       Reason = "left" // the party, or was removed from it
)

// Entrant is who takes a seat. People's names are not in the log, so that
// changing or deleting one reaches every room.
type Entrant struct {
	// Player is a person's id, a bot's, or the id of whom a ghost replays.
	Player string   `json:"player"`
	Kind   SeatKind `json:"kind"`
	// Level is a bot's strength, also on a ghost of a bot.
	Level  string `json:"level,omitempty"`
	Script *Run   `json:"script,omitempty"`
	// Name numbers a party's bot from 1, so that it keeps its name from round to round.
	Name      int       `json:"name,omitempty"`
	HeadStart HeadStart `json:"headStart,omitzero"`
}

// Run is a sequence of moves, each with its milliseconds since the start.
type Run struct {
	Moves  []rules.Move `json:"moves"`
	Millis []int64      `json:"ms"`
}

// Standing has the indexes of those of the first n moves that were not undone by then.
func (r Run) Standing(n int) (indexes []int) {
	for i, m := range r.Moves[:n] {
		if m == rules.Undo {
			indexes = indexes[:len(indexes)-1]
		} else {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Step is a moment at which a seat's best rose.
type Step struct {
	Milli int64
	Moves int
	Best  int
}

// Seat is one player's part of a room.
type Seat struct {
	Entrant
	Number  int
	Ready   bool
	Status  Status
	Reason  Reason
	Rematch bool // has asked for one

	// Game is nil until the cards show.
	Game   *rules.Game
	Played Run
	Last   Outcome // of the last move
	// Climb begins with the deal and ends with the seat's best.
	Climb []Step
	// EndedMilli is when the seat won or stopped, since the start.
	EndedMilli int64
	HintsUsed  int

	Nodes     Nodes
	Visited   bool // has had a socket
	awaySince int64
	order     int // of sitting down
	readyAt   int64
	lapsed    bool // was ready when it went away, and will be when it is back
	absent    bool // see SeatSummary
	hintedAt  int  // its moves at the last hint
	variant   rules.Variant
	reachedAs int // the turn, among all climbs in the room, of the one to its best
	// reveals are those that someone still racing has yet to see, so fewer than the deal has cards.
	reveals []reveal
	// beforeClimbs has the game before each step of Climb but the first, in a shared deal.
	beforeClimbs []Moment
}

// Human reports whether a person plays the seat.
func (s *Seat) Human() bool { return s.Kind == Human }

// Connected reports whether the seat's player is there.
func (s *Seat) Connected() bool { return !s.Human() || len(s.Nodes) > 0 }

// Done reports whether the seat has won or stopped.
func (s *Seat) Done() bool { return s.Status.Done() }

// N counts the seat's moves.
func (s *Seat) N() int { return len(s.Played.Moves) }

// Peak is the step at which the seat reached its best. It is zero until the
// cards show.
func (s *Seat) Peak() Step {
	if len(s.Climb) == 0 {
		return Step{}
	}
	return s.Climb[len(s.Climb)-1]
}

// Best is the most cards that the seat has had home.
func (s *Seat) Best() int { return s.Peak().Best }

// credit is how far the seat has come towards a goal, its head start included.
func (s *Seat) credit(goal int) int { return min(s.Best()+s.HeadStart.Cards, goal) }

// Score is the seat's score by the rules.
func (s *Seat) Score() int {
	if s.Game == nil {
		return 0
	}
	return s.variant.Score(s.Best(), s.N(), time.Duration(s.EndedMilli)*time.Millisecond)
}

func (s *Seat) lastMoveMilli() int64 {
	if s.N() == 0 {
		return 0
	}
	return s.Played.Millis[s.N()-1]
}
