package race

import (
	"cmp"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
)

// MaxSeats is the size of the largest room.
const MaxSeats = 50

// What spectators see while a race runs.
const (
	WatchOpen     = "open"
	WatchFair     = "fair"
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
	Goal       int    `json:"goal,omitempty"`       // cards home that win, 0 for all
	Closing    int    `json:"closing,omitempty"`    // seconds after the first win, 0 for no limit
}

// Target is the number of cards home that wins.
func (o Options) Target() int { return cmp.Or(o.Goal, o.Variant.Cards()) }

// SameDeal reports whether a deal that was found for some options suits others.
func (o Options) SameDeal(other Options) bool {
	return o.Variant == other.Variant && o.Seed == other.Seed && o.Difficulty == other.Difficulty
}

// Request is Options as a caller gives them: nil leaves the default, or what stands.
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
	Goal       *int    `json:"goal"`
	Closing    *int    `json:"closing"`
}

// Defaults are the options of a room for which nothing is chosen.
func Defaults() Options {
	return Options{Variant: rules.Double, Seats: 2, TimeLimit: 900, Countdown: 3, Undo: true, Watch: WatchFair}
}

// Options fills in a new room's defaults and checks each value.
func (q Request) Options() (Options, error) {
	o := Defaults()
	if or(q.Seats, o.Seats) == 1 {
		o.TimeLimit = 0
	}
	if q.Seed != nil && *q.Seed == "" {
		_, err := rules.NormalizeSeed("")
		return o, refusal.ForPrograms(refusal.BadRequest, "%v", err)
	}
	return q.Change(o)
}

// Change gives options with these in their place. A seed of "" is a secret one, a seed
// and a difficulty replace each other, and another variant keeps the race's length.
func (q Request) Change(was Options) (o Options, err error) {
	o = Options{
		Seats: or(q.Seats, was.Seats), TimeLimit: or(q.TimeLimit, was.TimeLimit), Countdown: or(q.Countdown, was.Countdown),
		Undo: or(q.Undo, was.Undo), Watch: or(q.Watch, was.Watch), Listed: or(q.Listed, was.Listed), Closing: or(q.Closing, was.Closing),
	}
	if o.Variant, err = rules.ParseVariant(or(q.Variant, string(was.Variant))); err != nil {
		return o, refusal.ForPrograms(refusal.BadRequest, "%v", err)
	}
	if or(q.Seed, "") != "" {
		if o.Seed, err = rules.NormalizeSeed(*q.Seed); err != nil {
			return o, refusal.ForPrograms(refusal.BadRequest, "%v", err)
		}
		was.Difficulty = ""
	}
	if o.Difficulty = or(q.Difficulty, was.Difficulty); o.Difficulty == "any" {
		o.Difficulty = ""
	}
	if q.Seed == nil && o.Difficulty == "" {
		o.Seed = was.Seed
	}

	goal, cards := or(q.Goal, was.goalIn(o.Variant)), o.Variant.Cards()
	if goal < 1 || goal > cards {
		return o, refusal.ForPrograms(refusal.BadRequest, "goal must be 1 to %d cards in %s, not %d", cards, o.Variant.Title(), goal)
	}
	o.Goal = goal % cards
	return o, o.check()
}

func (o Options) goalIn(v rules.Variant) int {
	lengths := o.Variant.Goals()
	if length := slices.Index(lengths[:], o.Target()); length >= 0 {
		return v.Goals()[length]
	}
	return min(o.Target(), v.Cards())
}

func (o Options) check() error {
	switch {
	case o.Seats < 1 || o.Seats > MaxSeats:
		return refusal.ForPrograms(refusal.BadRequest, "seats must be 1 to %d, not %d", MaxSeats, o.Seats)
	case o.TimeLimit < 0 || o.TimeLimit > 7200:
		return refusal.ForPrograms(refusal.BadRequest, "timeLimit must be 1 to 7200 seconds, or 0 for none, not %d", o.TimeLimit)
	case o.Closing < 0 || o.Closing > 7200:
		return refusal.ForPrograms(refusal.BadRequest, "closing must be 1 to 7200 seconds, or 0 for none, not %d", o.Closing)
	case o.Countdown < 0 || o.Countdown > 30:
		return refusal.ForPrograms(refusal.BadRequest, "countdown must be 0 to 30 seconds, not %d", o.Countdown)
	case o.Watch != WatchOpen && o.Watch != WatchFair && o.Watch != WatchProgress:
		return refusal.ForPrograms(refusal.BadRequest, "watch must be open, fair or progress, not %.20q", o.Watch)
	case o.Difficulty != "" && o.Difficulty != "easy" && o.Difficulty != "medium" && o.Difficulty != "hard":
		return refusal.ForPrograms(refusal.BadRequest, "difficulty must be any, easy, medium or hard, not %.20q", o.Difficulty)
	case o.Difficulty != "" && o.Seed != "":
		return refusal.ForPrograms(refusal.BadRequest, "a chosen seed is played as given, so choose a seed or a difficulty, not both")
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
