package race

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
)

// maxPauses bounds what pausing adds to a log.
const maxPauses = 5000

// Pause stops the clock of a practice game, for the reason Chose or Away. A pause
// that was chosen outlasts one for being away. With a reading of the clock, in milliseconds
// played, it stops there, though no earlier than the last move.
func (p Player) Pause(why model.Reason, reading *int64) (*Event, error) {
	r := p.room
	switch {
	case p.seat == nil:
		return nil, errNotSeated
	case !r.policy.Casual:
		return nil, refusal.New(refusal.Forbidden, "refusal.pause.practice")
	case p.seat.Status != model.Playing:
		return nil, p.notPlaying()
	}
	var since int64
	if reading != nil {
		since = r.StartsAt + min(max(*reading, p.seat.lastMoveMilli()), never-r.StartsAt)
	}
	if r.PausedFor == model.Chose {
		why = model.Chose
	}
	switch {
	case r.PausedFor == why && (since == 0 || since >= r.PausedAt):
		return nil, nil
	case r.pauses >= maxPauses:
		return nil, refusal.New(refusal.Forbidden, "refusal.pause.most", "count", maxPauses)
	default:
		return &Event{Type: paused, Seat: p.seat.Number, Reason: why, Since: since}, nil
	}
}

// PauseIfLeft pauses a practice game whose player has no socket left. It refuses nobody.
func (p Player) PauseIfLeft() (*Event, error) {
	if p.seat == nil || p.seat.Connected() {
		return nil, nil
	}
	event, _ := p.Pause(model.Away, nil) // a game that cannot be paused runs on
	return event, nil
}

// Resume starts the clock again. So does a move, or the end of the game.
func (p Player) Resume() (*Event, error) {
	switch {
	case p.seat == nil:
		return nil, errNotSeated
	case p.room.PausedAt == 0:
		return nil, nil
	default:
		return &Event{Type: resumed, Seat: p.seat.Number}, nil
	}
}

func (r *fold) pause(why model.Reason, since int64) {
	if r.PausedAt == 0 {
		r.PausedAt = r.LastAt
	}
	if since != 0 {
		r.PausedAt = min(r.PausedAt, since)
	}
	r.PausedFor, r.pauses = why, r.pauses+1
}

// resume moves the start and the limit on by the length of the pause, so that
// no time since the start counts it.
func (r *fold) resume() {
	r.change.Room = true
	length := r.LastAt - r.PausedAt
	r.StartsAt += length
	if r.EndsAt != 0 {
		r.EndsAt += length
	}
	r.PausedAt, r.PausedFor, r.pausedMilli = 0, "", r.pausedMilli+length
}

func (t EventType) endsPause() bool { return t == resumed || t == moved || t == stopped || t == ended }

// Rewind is the event that has a room go on, if it is not over and its log is dated by a
// clock that has been set back since.
func Rewind(now int64) *Event { return &Event{Type: rewound, At: now} }

// rewind leaves no time of the past later than now. The game's clock keeps what it has run.
func (r *fold) rewind(now int64) {
	if ahead := r.lastPlayed() - now; ahead > 0 {
		for _, at := range []*int64{&r.StartsAt, &r.EndsAt, &r.PausedAt} {
			if *at != 0 {
				*at -= ahead
			}
		}
		r.pausedMilli = max(r.pausedMilli-ahead, 0)
	}
	r.LastAt, r.CreatedAt = now, min(r.CreatedAt, now)
	for _, seat := range r.Followed() {
		seat.awaySince, seat.readyAt = min(seat.awaySince, now), min(seat.readyAt, now)
	}
}

// lastPlayed is the latest time that the game's clock is known to have reached, 0 if it has not begun.
func (r *Room) lastPlayed() int64 {
	if r.Phase == model.Countdown {
		return r.StartsAt - int64(r.Options.Countdown)*1000
	}
	at := r.PausedAt
	for _, seat := range r.Seats {
		at = max(at, r.StartsAt+max(seat.lastMoveMilli(), seat.EndedMilli))
	}
	return at
}
