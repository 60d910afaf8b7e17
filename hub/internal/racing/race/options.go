package race

import (
	"slices"
	"unicode/utf8"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// MaxSeats is the size of the largest room.
const MaxSeats = 50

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
func Defaults() model.Options {
	return model.Options{Variant: rules.Double, Seats: 2, TimeLimit: 900, Countdown: 3, Undo: true, Watch: model.WatchFair}.Filled()
}

// Options fills in a new room's defaults and checks each value.
func (q Request) Options() (model.Options, error) {
	o := Defaults()
	if or(q.Seats, o.Seats) == 1 {
		o.TimeLimit = 0
	}
	if q.Seed != nil && *q.Seed == "" {
		return o, refusal.ForPrograms(refusal.BadRequest, "the seed is empty")
	}
	return q.Change(o)
}

// Change gives options with these in their place. A seed of "" is a secret one, a seed
// and a difficulty replace each other, and another variant keeps the race's length.
func (q Request) Change(was model.Options) (o model.Options, err error) {
	o = model.Options{
		Seats: or(q.Seats, was.Seats), TimeLimit: or(q.TimeLimit, was.TimeLimit), Countdown: or(q.Countdown, was.Countdown),
		Undo: or(q.Undo, was.Undo), Watch: or(q.Watch, was.Watch), Listed: or(q.Listed, was.Listed), Closing: or(q.Closing, was.Closing),
	}
	if o.Variant, err = rules.ParseVariant(or(q.Variant, string(was.Variant))); err != nil {
		return o, refusal.Detailed(err, refusal.BadRequest, "refusal.noVariant")
	}
	if or(q.Seed, "") != "" {
		if o.Seed, err = rules.NormalizeSeed(*q.Seed); err != nil {
			return o, refusal.Detailed(err, refusal.BadRequest, "refusal.seed", "count", utf8.RuneCountInString(*q.Seed))
		}
		was.Difficulty = ""
	}
	o.Difficulty = or(q.Difficulty, was.Difficulty)
	if o.Difficulty == "any" {
		o.Difficulty = ""
	}
	if q.Seed == nil && o.Difficulty == "" {
		o.Seed = was.Seed
	}

	o.Goal = or(q.Goal, sameLength(was, o.Variant))
	return o, check(o)
}

// sameLength is the goal in another variant that makes a race as long.
func sameLength(o model.Options, v rules.Variant) int {
	lengths := o.Variant.Goals()
	if length := slices.Index(lengths[:], o.Goal); length >= 0 {
		return v.Goals()[length]
	}
	return min(o.Goal, v.Cards())
}

func check(o model.Options) error {
	switch {
	case o.Goal < 1 || o.Goal > o.Variant.Cards():
		return refusal.New(refusal.BadRequest, "refusal.goal", "cards", o.Variant.Cards(), "game", o.Variant.Title(), "goal", o.Goal)
	case o.Seats < 1 || o.Seats > MaxSeats:
		return refusal.ForPrograms(refusal.BadRequest, "seats must be 1 to %d, not %d", MaxSeats, o.Seats)
	case o.TimeLimit < 0 || o.TimeLimit > 7200:
		return refusal.ForPrograms(refusal.BadRequest, "timeLimit must be 1 to 7200 seconds, or 0 for none, not %d", o.TimeLimit)
	case o.Closing < 0 || o.Closing > 7200:
		return refusal.ForPrograms(refusal.BadRequest, "closing must be 1 to 7200 seconds, or 0 for none, not %d", o.Closing)
	case o.Countdown < 0 || o.Countdown > 30:
		return refusal.ForPrograms(refusal.BadRequest, "countdown must be 0 to 30 seconds, not %d", o.Countdown)
	case o.Watch != model.WatchOpen && o.Watch != model.WatchFair && o.Watch != model.WatchProgress:
		return refusal.ForPrograms(refusal.BadRequest, "watch must be open, fair or progress, not %.20q", o.Watch)
	case o.Difficulty != "" && o.Difficulty != "easy" && o.Difficulty != "medium" && o.Difficulty != "hard":
		return refusal.ForPrograms(refusal.BadRequest, "difficulty must be any, easy, medium or hard, not %.20q", o.Difficulty)
	case o.Difficulty != "" && o.Seed != "":
		return refusal.New(refusal.BadRequest, "refusal.seedAndDifficulty")
	}
	return nil
}

func or[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
