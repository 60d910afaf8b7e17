package race

// Rewind is the event that has a room go on, if it is not over and its log is dated by a
// clock that has been set back since.
func Rewind(now int64) *Event { return &Event{Type: rewound, At: now} }

// rewind leaves no time of the past later than now. The game's clock keeps what it has run.
func (r *Room) rewind(now int64) {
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
	if r.Phase == Countdown {
		return r.StartsAt - int64(r.Options.Countdown)*1000
	}
	at := r.PausedAt
	for _, seat := range r.Seats {
		at = max(at, r.StartsAt+max(seat.lastMoveMilli(), seat.EndedMilli))
	}
	return at
}
