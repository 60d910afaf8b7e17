package race

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
)

// MaxSeats is the size of the largest room.
const MaxSeats = 8

// What spectators see while a race runs.
const (
	WatchOpen     = "open"
	WatchProgress = "progress"
)

// Options are a host's choices.
type Options struct {
	Variant rules.Variant `json:"variant"`
	Seats   int           `json:"seats"`
	// Seed is a chosen seed, public from the start, or "" for a secret one.
	Seed       string `json:"seed,omitempty"`
	TimeLimit  int    `json:"timeLimit"` // seconds, 0 for none
	Countdown  int    `json:"countdown"` // seconds
	Undo       bool   `json:"undo"`
	Watch      string `json:"watch"`
	Listed     bool   `json:"listed"`
	Difficulty string `json:"difficulty,omitempty"` // "" for any
}

// Request is Options as a caller gives them: nil leaves the default.
type Request struct {
	Variant    *string `json:"variant"`
	Seats      *int    `json:"seats"`
	Seed       *string `json:"seed"`
	TimeLimit  *int    `json:"timeLimit"`
	Countdown  *int    `json:"countdown"`
	Undo       *bool   `json:"undo"`
	Watch      *string `json:"watch"`
	Listed     *bool   `json:"listed"`
	Difficulty *string `json:"difficulty"`
}

// Options fills in the defaults and checks each value.
func (q Request) Options() (Options, error) {
	o := Options{
		Seats: or(q.Seats, 2), TimeLimit: or(q.TimeLimit, 900), Countdown: or(q.Countdown, 3),
		Undo: or(q.Undo, true), Watch: or(q.Watch, WatchOpen), Listed: or(q.Listed, false), Difficulty: or(q.Difficulty, ""),
	}
	if o.Seats == 1 && q.TimeLimit == nil {
		o.TimeLimit = 0
	}
	if o.Difficulty == "any" {
		o.Difficulty = ""
	}
	var err error
	if o.Variant, err = rules.ParseVariant(or(q.Variant, string(rules.Double))); err != nil {
		return o, refusal.New(refusal.BadRequest, "%v", err)
	}
	if q.Seed != nil {
		if o.Seed, err = rules.NormalizeSeed(*q.Seed); err != nil {
			return o, refusal.New(refusal.BadRequest, "%v", err)
		}
	}
	return o, o.check()
}

func (o Options) check() error {
	switch {
	case o.Seats < 1 || o.Seats > MaxSeats:
		return refusal.New(refusal.BadRequest, "seats must be 1 to %d, not %d", MaxSeats, o.Seats)
	case o.TimeLimit < 0 || o.TimeLimit > 7200:
		return refusal.New(refusal.BadRequest, "timeLimit must be 1 to 7200 seconds, or 0 for none, not %d", o.TimeLimit)
	case o.Countdown < 0 || o.Countdown > 30:
		return refusal.New(refusal.BadRequest, "countdown must be 0 to 30 seconds, not %d", o.Countdown)
	case o.Watch != WatchOpen && o.Watch != WatchProgress:
		return refusal.New(refusal.BadRequest, "watch must be open or progress, not %.20q", o.Watch)
	case o.Difficulty != "" && o.Difficulty != "easy" && o.Difficulty != "medium" && o.Difficulty != "hard":
		return refusal.New(refusal.BadRequest, "difficulty must be any, easy, medium or hard, not %.20q", o.Difficulty)
	case o.Difficulty != "" && o.Seed != "":
		return refusal.New(refusal.BadRequest, "a chosen seed is played as given, so choose a seed or a difficulty, not both")
	}
	return nil
}

// Kind is the kind of room that these options make.
func (o Options) Kind() Kind {
	if o.Seats == 1 {
		return Practice
	}
	return Race
}

func or[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
