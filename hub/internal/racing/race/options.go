package race

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/rules"
)

// MaxSeats is the size of the largest room.
const MaxSeats = 50

// Request has some of model.Options by their names in JSON. One that is left out, or nil, keeps
// its default, or what stands.
type Request map[string]any

// Defaults are the options of a room for which nothing is chosen.
func Defaults() model.Options {
	return model.Options{Variant: rules.Double, Seats: 2, TimeLimit: model.UsualTimeLimit, Countdown: 3, Undo: true, Watch: model.WatchFair}.WithDefaults()
}

// given has those options on which others depend, each nil unless a Request has it.
type given struct {
	Seed, Difficulty *string
	Goal, TimeLimit  *int
}

// Options fills in a new room's defaults and checks each value.
func (q Request) Options() (model.Options, error) {
	o, has, err := q.apply(Defaults())
	if has.Seed != nil && *has.Seed == "" {
		return o, refusal.ForPrograms(refusal.BadRequest, "the seed is empty")
	}
	if o.Seats == 1 && has.TimeLimit == nil {
		o.TimeLimit = 0
	}
	return o, err
}

// Change gives options with these in their place. A seed of "" is a secret one, a seed
// and a difficulty replace each other, and another variant keeps the race's length.
func (q Request) Change(was model.Options) (model.Options, error) {
	o, _, err := q.apply(was)
	return o, err
}

func (q Request) apply(was model.Options) (o model.Options, has given, err error) {
	o = was
	text, _ := json.Marshal(q) // of plain values
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](cmp.Or(json.Unmarshal(text, &o), json.Unmarshal(text, &has))); ok {
		return o, has, refusal.ForPrograms(refusal.BadRequest, "%q cannot be a %s", mismatch.Field, mismatch.Value)
	}
	if o.Variant, err = rules.ParseVariant(string(o.Variant)); err != nil {
		return o, has, refusal.Detailed(err, refusal.BadRequest, "refusal.noVariant")
	}
	if has.Seed != nil && o.Seed != "" {
		if o.Seed, err = rules.NormalizeSeed(o.Seed); err != nil {
			return o, has, refusal.Detailed(err, refusal.BadRequest, "refusal.seed", "count", utf8.RuneCountInString(*has.Seed))
		}
	}
	if o.Difficulty == "any" || (has.Difficulty == nil && o.Seed != "") {
		o.Difficulty = ""
	}
	if has.Seed == nil && o.Difficulty != "" {
		o.Seed = ""
	}
	if has.Goal == nil {
		o.Goal = sameLength(was, o.Variant)
	}
	return o, has, check(o)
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
		return refusal.New(refusal.BadRequest, "refusal.goal", "cards", o.Variant.Cards(), "game", words.Message{ID: "variant.title." + string(o.Variant)}, "goal", o.Goal)
	case o.Seats < 1 || o.Seats > MaxSeats:
		return refusal.New(refusal.BadRequest, "refusal.options.seatsRange", "most", MaxSeats, "value", o.Seats)
	case o.TimeLimit < 0 || o.TimeLimit > 7200:
		return refusal.New(refusal.BadRequest, "refusal.options.timeLimit", "value", o.TimeLimit)
	case o.Closing < 0 || o.Closing > 7200:
		return refusal.New(refusal.BadRequest, "refusal.options.closing", "value", o.Closing)
	case o.Countdown < 0 || o.Countdown > 30:
		return refusal.New(refusal.BadRequest, "refusal.options.countdown", "value", o.Countdown)
	case o.Watch != model.WatchOpen && o.Watch != model.WatchFair && o.Watch != model.WatchProgress:
		return refusal.New(refusal.BadRequest, "refusal.options.watch", "value", refusal.Quote(o.Watch))
	case o.Difficulty != "" && o.Difficulty != "easy" && o.Difficulty != "medium" && o.Difficulty != "hard":
		return refusal.New(refusal.BadRequest, "refusal.options.difficulty", "value", refusal.Quote(o.Difficulty))
	case o.Difficulty != "" && o.Seed != "":
		return refusal.New(refusal.BadRequest, "refusal.seedAndDifficulty")
	}
	return nil
}
