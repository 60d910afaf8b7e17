package race

import "github.com/canfield-race/canfield/hub/internal/plumbing/refusal"

// maxPauses bounds what pausing adds to a log.
const maxPauses = 5000

// Pause stops the clock of a practice game, for the reason Chose or Away. A pause
// that was chosen outlasts one for being away.
func (r *Room) Pause(player string, why Reason) (*Event, error) {
	switch seat := r.SeatOf(player); {
	case seat == nil:
		return nil, errNotSeated
	case !r.policy.Casual:
		return nil, refusal.ForPrograms(refusal.Forbidden, "only a practice game can be paused")
	case seat.Status != Playing:
		return nil, r.notPlaying(seat)
	case r.PausedFor == Chose || r.PausedFor == why:
		return nil, nil
	case r.pauses >= maxPauses:
		return nil, refusal.ForPrograms(refusal.Forbidden, "a game can be paused %d times", maxPauses)
	default:
		return &Event{Type: paused, Seat: seat.Number, Reason: why}, nil
	}
}

// PauseIfLeft pauses a practice game whose player has no socket left. It refuses nobody.
func (r *Room) PauseIfLeft(player string) (*Event, error) {
	if seat := r.SeatOf(player); seat == nil || seat.Connected() {
		return nil, nil
	}
	event, _ := r.Pause(player, Away) // a game that cannot be paused runs on
	return event, nil
}

// Resume starts the clock again. So does a move, or the end of the game.
func (r *Room) Resume(player string) (*Event, error) {
	switch seat := r.SeatOf(player); {
	case seat == nil:
		return nil, errNotSeated
	case r.PausedAt == 0:
		return nil, nil
	default:
		return &Event{Type: resumed, Seat: seat.Number}, nil
	}
}

func (r *Room) pause(why Reason) {
	if r.PausedAt == 0 {
		r.PausedAt = r.LastAt
	}
	r.PausedFor, r.pauses = why, r.pauses+1
}

// resume moves the start and the limit on by the length of the pause, so that
// no time since the start counts it.
func (r *Room) resume() {
	length := r.LastAt - r.PausedAt
	if r.StartsAt += length; r.EndsAt != 0 {
		r.EndsAt += length
	}
	r.PausedAt, r.PausedFor, r.pausedMilli = 0, "", r.pausedMilli+length
}

func (t EventType) endsPause() bool { return t == resumed || t == moved || t == stopped || t == ended }
