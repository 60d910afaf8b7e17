// Package race is a room as a pure state machine. A Room is the fold of its
// log: Apply is all that changes it. The other methods only decide which
// event, if any, comes next. Times are Unix milliseconds, given by the caller.
package race

import (
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// Phase is how far a room has come.
type Phase string

// The phases, in order. Cancelled follows Waiting or Countdown.
const (
	Waiting   Phase = "waiting"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Finished  Phase = "finished"
	Cancelled Phase = "cancelled"
)

// Over reports whether nothing more can be played.
func (p Phase) Over() bool { return p == Finished || p == Cancelled }

// Dealt reports whether the cards have shown.
func (p Phase) Dealt() bool { return p == Racing || p == Finished }

// Setup is what a room is made with. It is stored, and it holds
// the seed, so it is never sent.
type Setup struct {
	Code    string  `json:"code"`
	Kind    Kind    `json:"kind"`
	Options Options `json:"options"`
	Deal    Deal    `json:"deal"`
	// Entrants are seated from the start, the host first.
	Entrants []Entrant `json:"entrants"`
	// Tally counts each player's wins in the races that this one is a rematch of.
	Tally map[string]int `json:"tally,omitempty"`
	// Invited are the others who raced before. Their seats are kept for a while.
	Invited []string `json:"invited,omitempty"`
	// Quick marks a room that pairs strangers.
	Quick bool `json:"quick,omitempty"`
	// StartBy is when a daily room is cancelled unless it has started.
	StartBy int64 `json:"startBy,omitempty"`

	// Previous is the room that this one is a rematch of, and Chat the channel that it
	// shares with others, "" for its own.
	Previous string `json:"previous,omitempty"`
	Chat     string `json:"chat,omitempty"`
	// Removed are the players whom the host does not let join.
	Removed []string `json:"removed,omitempty"`
	// Round is set in a party's room.
	Round *Round `json:"round,omitempty"`
	// Opening is played for each seat as the cards show, to take up an earlier game.
	Opening []rules.Move `json:"opening,omitempty"`
}

// Deal is a seed and what is known of it.
type Deal struct {
	Seed string `json:"seed"`
	// Verdict is the solver's: won, lost or unknown.
	Verdict    string `json:"verdict,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`
	// Day is the date of a daily deal, and PublicAt when that day closes.
	Day      string `json:"day,omitempty"`
	PublicAt int64  `json:"publicAt,omitempty"`
}

// Dealer lays out a seed's cards.
type Dealer func(rules.Variant, string) rules.Position

// DealSeed is the Dealer of the rules.
func DealSeed(v rules.Variant, seed string) rules.Position {
	return rules.Deal(v, rules.Shuffle(v, seed))
}

// Room is the state of one room. It is not safe for concurrent use.
type Room struct {
	Setup
	Phase Phase
	Host  int // a seat's number, or -1 in a round whose host has none
	// Seats holds the taken seats, ordered by number.
	Seats   []*Seat
	Rematch string
	// Awaited are the invited players whose seats are still kept.
	Awaited []string
	// Queued have a seat in the next rematch, and Out sit a party's round out.
	Queued, Out []string
	// Format is the first that holds all of the log.
	Format int

	CreatedAt int64
	StartsAt  int64 // 0 while waiting. It and EndsAt move on at the end of a pause.
	EndsAt    int64 // 0 without a time limit
	OverAt    int64
	// Closes is set once EndsAt comes from a win, or from time being called.
	Closes bool
	// PausedAt is 0 unless the game is paused, and PausedFor then says why.
	PausedAt  int64
	PausedFor Reason
	// LastAt is the newest event's time. No later event is earlier, but one of Rewind.
	LastAt int64

	deal   Dealer
	policy *Policy
	former []string // players, each time that one has lost a seat
	climbs int      // how often any seat has raised its best

	leads    []Lead
	record   int        // the most credit that a seat has
	laggards [2]laggard // by Pile

	chair   *Seat  // see Followed
	standIn string // who acts for a party's host who is away

	pauses      int
	pausedMilli int64 // the length of those that have ended
}

// New is a room with an empty log.
func New(deal Dealer) *Room { return &Room{deal: deal} }

// Exists reports whether the log has begun.
func (r *Room) Exists() bool { return r.Phase != "" }

// Start is the position that every seat begins with.
func (r *Room) Start() rules.Position { return r.deal(r.Options.Variant, r.Deal.Seed) }

// Seat is the seat with this number, or nil.
func (r *Room) Seat(number int) *Seat {
	return r.find(func(s *Seat) bool { return s.Number == number })
}

// SeatOf is the seat in which a person plays, or nil.
func (r *Room) SeatOf(player string) *Seat {
	return r.find(func(s *Seat) bool { return s.Player == player && s.Human() })
}

// Attended reports whether any node has a player's socket.
func (r *Room) Attended() bool { return r.any(func(s *Seat) bool { return len(s.Nodes) > 0 }) }

func (r *Room) find(match func(*Seat) bool) *Seat {
	if i := slices.IndexFunc(r.Seats, match); i >= 0 {
		return r.Seats[i]
	}
	return nil
}

func (r *Room) any(match func(*Seat) bool) bool { return r.find(match) != nil }

// Clone is a copy that no later event changes. It shares what only ever grows,
// so it may be read but not applied to.
func (r *Room) Clone() *Room {
	clone := *r
	if r.chair != nil {
		clone.chair = new(*r.chair)
	}
	clone.Awaited, clone.Seats = slices.Clone(r.Awaited), make([]*Seat, len(r.Seats))
	for i, seat := range r.Seats {
		copied := *seat
		if seat.Game != nil {
			copied.Game = new(*seat.Game)
		}
		clone.Seats[i] = &copied
	}
	return &clone
}
