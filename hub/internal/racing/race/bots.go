package race

import (
	"cmp"
	"math"

	"github.com/canfield-race/canfield/hub/model"
)

const never = math.MaxInt64

func (s *Seat) scriptIsOver() bool { return s.Script != nil && s.N() == len(s.Script.Moves) }

// nextScripted is the bot or ghost that moves next, and when.
func (r *Room) nextScripted() (next *Seat, at int64) {
	at = never
	for _, seat := range r.Seats {
		if seat.Script != nil && seat.Status == model.Playing && r.StartsAt+seat.Script.Millis[seat.N()] < at {
			next, at = seat, r.StartsAt+seat.Script.Millis[seat.N()]
		}
	}
	return next, at
}

// lastScripted is the time of the last unplayed scripted move up to a time.
// Nodes that notice the same moves at different moments so write the same event.
func (r *Room) lastScripted(until int64) (at int64) {
	for _, seat := range r.Seats {
		if seat.Script == nil || seat.Status != model.Playing {
			continue
		}
		for _, milli := range seat.Script.Millis[seat.N():] {
			if r.StartsAt+milli > until {
				break
			}
			at = max(at, r.StartsAt+milli)
		}
	}
	return at
}

// playScripts makes the scripted moves up to a time, in the order of their times.
func (r *fold) playScripts(until int64) error {
	for seat, at := r.nextScripted(); seat != nil && at <= until && (!r.Closes || at < r.EndsAt); seat, at = r.nextScripted() {
		if err := r.play(seat, seat.Script.Moves[seat.N()], at-r.StartsAt); err != nil {
			return err
		}
	}
	return nil
}

// skipScripts gives the result that waiting for the bots and ghosts would.
func (r *fold) skipScripts() error {
	err := r.playScripts(cmp.Or(r.EndsAt, never) - 1)
	if r.EndsAt != 0 {
		r.end(model.TimeUp, r.EndsAt)
	}
	return err
}
