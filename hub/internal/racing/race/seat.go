package race

import (
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Entrant is who takes a seat. People's names are not in the log, so that
// changing or deleting one reaches every room.
type Entrant struct {
	// Player is a person's id, a bot's, or the id of whom a ghost replays.
	Player string         `json:"player"`
	Kind   model.SeatKind `json:"kind"`
	// Level is a bot's strength, also on a ghost of a bot.
	Level  string `json:"level,omitempty"`
	Script *Run   `json:"script,omitempty"`
	// Name numbers a party's bot from 1, so that it keeps its name from round to round.
	Name      int             `json:"name,omitempty"`
	HeadStart model.HeadStart `json:"headStart,omitzero"`
}

// Run is a sequence of moves, each with its milliseconds since the start.
type Run struct {
	Moves  []rules.Move `json:"moves"`
	Millis []int64      `json:"ms"`
}

// Seat is one player's part of a room.
type Seat struct {
	Entrant
	Number  int
	Ready   bool
	Status  model.Status
	Reason  model.Reason
	Rematch bool // has asked for one

	// Game is nil until the cards show.
	Game   *rules.Game
	Played Run
	Last   Outcome // of the last move
	// Climb begins with the deal and ends with the seat's best.
	Climb []model.Step
	// EndedMilli is when the seat won or stopped, since the start.
	EndedMilli int64
	HintsUsed  int

	Nodes     Nodes
	Visited   bool // has had a socket
	awaySince int64
	order     int // of sitting down
	readyAt   int64
	lapsed    bool // was ready when it went away, and will be when it is back
	learning  bool // has the lesson open
	absent    bool // see model.Seat
	hintedAt  int  // its moves at the last hint
	variant   rules.Variant
	reachedAs int // the turn, among all climbs in the room, of the one to its best
	// reveals are those that someone still racing has yet to see, so fewer than the deal has cards.
	reveals []reveal
	// beforeClimbs has the game before each step of Climb but the first, in a shared deal.
	beforeClimbs []Moment
}

// Human reports whether a person plays the seat.
func (s *Seat) Human() bool { return s.Kind == model.Human }

// Connected reports whether the seat's player is there.
func (s *Seat) Connected() bool { return !s.Human() || len(s.Nodes) > 0 }

// Done reports whether the seat has won or stopped.
func (s *Seat) Done() bool { return s.Status.Done() }

func (s *Seat) racing() bool { return s.Human() && !s.Done() }

// N counts the seat's moves.
func (s *Seat) N() int { return len(s.Played.Moves) }

// Peak is the step at which the seat reached its best. It is zero until the
// cards show.
func (s *Seat) Peak() model.Step {
	if len(s.Climb) == 0 {
		return model.Step{}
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

// Nodes has each node that holds a socket of a seat, in the order that they
// came. A change makes a new list, so copies of a room can share one.
type Nodes []NodeSince

// NodeSince is a node, and when its first socket of the seat opened.
type NodeSince struct {
	Node  string
	Since int64
}

// Has reports whether a node is among them.
func (ns Nodes) Has(node string) bool {
	return slices.ContainsFunc(ns, func(n NodeSince) bool { return n.Node == node })
}

func (ns Nodes) with(node string, since int64) Nodes {
	return append(ns.without(node), NodeSince{node, since})
}

func (ns Nodes) without(node string) Nodes {
	return slices.DeleteFunc(slices.Clone(ns), func(n NodeSince) bool { return n.Node == node })
}

// A game is scripted if its moves came faster than one each scriptedMilli. The fastest
// people take three times that. Fewer than scriptedMoves tell nothing.
const (
	scriptedMilli = 125
	scriptedMoves = 20
)

// tooFast goes by the pace from the start, which no burst after a reconnect can raise. It
// looks at the way to the seat's best too, since waiting afterwards costs no place.
func (s *Seat) tooFast(givenMoves int) bool {
	faster := func(moves int, milli int64) bool {
		moves -= givenMoves
		return moves >= scriptedMoves && milli < int64(moves)*scriptedMilli
	}
	return s.Human() && s.Done() && (faster(s.N(), s.lastMoveMilli()) || faster(s.Peak().Moves, s.Peak().Milli))
}
