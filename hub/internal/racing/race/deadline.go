package race

import "time"

const (
	// AwayLimit is how long a racer may be disconnected, while others play on.
	AwayLimit = 3 * time.Minute

	quickAwayLimit = 20 * time.Second // a stranger is not kept waiting for someone who has gone
	arrivalLimit   = 8 * time.Second  // for the page of someone who has asked for a quick race
	waitingLimit   = 24 * time.Hour
)

// Uptime is what deadlines know of the service itself. A lease.Lease is one.
type Uptime interface {
	// ReachableSince is when players could last connect again. Absence counts only from then.
	ReachableSince() int64
	// After is when the service will have run for a while since a time.
	After(at int64, d time.Duration) int64
}

// Due is the event that the passing of time calls for by now, or nil. It bears
// its deadline as its time, so a result does not depend on when it is noticed.
func (r *Room) Due(now int64, up Uptime) *Event {
	next := r.nextTimed(up)
	if _, at := r.nextScripted(); at <= now && at < next.At {
		return &Event{Type: scripted, At: r.lastScripted(min(now, next.At-1))}
	}
	if next.At > now {
		return nil
	}
	return new(next)
}

// Deadline is when Due will next give an event, if it ever will.
func (r *Room) Deadline(up Uptime) (at int64, ok bool) {
	_, at = r.nextScripted()
	at = min(at, r.nextTimed(up).At)
	return at, at != never
}

// earliest keeps the first of the events that it is shown.
type earliest struct {
	Event
	room *Room
	up   Uptime
}

func (next *earliest) consider(e Event) {
	if e.At < next.At {
		next.Event = e
	}
}

// awayUntil is when a seat will have been away for a limit, of which 0 is none.
func (next *earliest) awayUntil(seat *Seat, limit time.Duration) int64 {
	if seat.Connected() || limit == 0 {
		return never
	}
	return max(seat.awaySince, next.room.StartsAt, next.up.ReachableSince()) + limit.Milliseconds()
}

func (r *Room) nextTimed(up Uptime) Event {
	next := earliest{Event{At: never}, r, up}
	switch r.Phase {
	case Waiting:
		next.whileWaiting(r)
		next.forHost(r)
	case Countdown:
		next.consider(Event{Type: started, At: r.StartsAt})
	case Racing:
		if next.whileRacing(r); r.Round != nil {
			next.forHost(r)
		}
	}
	return next.Event
}

func (next *earliest) whileWaiting(r *Room) {
	next.consider(Event{Type: ended, Reason: TimeUp, At: r.startBy(next.up)})
	if len(r.Awaited) > 0 {
		next.consider(Event{Type: opened, At: r.opensAt()})
	}
	for _, seat := range r.Seats {
		// No race starts with someone who has gone. They are ready again when they are back.
		switch lapses := (Event{Type: unreadied, Seat: seat.Number, Reason: Away, At: seat.awaySince}); {
		case seat.lapsed && seat.Connected():
			next.consider(Event{Type: readied, Seat: seat.Number, At: r.LastAt})
		case !seat.Ready || seat.Connected():
		case seat.Visited:
			next.consider(lapses)
		case r.Quick:
			lapses.At = next.awayUntil(seat, arrivalLimit)
			next.consider(lapses)
		}
		next.consider(Event{Type: left, Seat: seat.Number, At: next.awayUntil(seat, r.awayLimit())})
	}
}

func (next *earliest) forHost(r *Room) {
	host, limit := r.acting(), Patience
	if host.Connected() {
		return
	}
	if host == r.chair {
		limit = max(Patience-time.Duration(host.awaySince-r.hostAway())*time.Millisecond, returnLimit)
	}
	if heir := r.heir(); heir != nil && heir.Player != host.Player {
		next.consider(Event{Type: hosted, Seat: heir.Number, At: next.awayUntil(host, limit)})
	}
}

func (next *earliest) whileRacing(r *Room) {
	limited := r.EndsAt != 0 && r.PausedAt == 0
	if limited {
		next.consider(Event{Type: ended, Reason: TimeUp, At: r.EndsAt})
	}
	playing := func(s *Seat) bool { return s.Human() && !s.Done() }
	if r.Round != nil && !r.any(playing) { // a party does not wait for its bots
		next.consider(Event{Type: skipped, At: r.LastAt})
	}
	limit := r.awayLimit()
	if limit != 0 && !r.any(func(s *Seat) bool { return playing(s) && s.Connected() }) && r.any(func(s *Seat) bool { return s.Human() && s.Done() && s.Connected() }) {
		limit = Patience // people wait for nobody else
	}
	for _, seat := range r.Seats {
		if !playing(seat) {
			continue
		}
		if !seat.Connected() {
			next.consider(Event{Type: stopped, Seat: seat.Number, Reason: Away, At: next.awayUntil(seat, limit)})
		}
		if !limited {
			idleAt := next.up.After(r.StartsAt+seat.lastMoveMilli(), r.policy.idleLimit)
			next.consider(Event{Type: stopped, Seat: seat.Number, Reason: Idle, At: max(idleAt, next.up.ReachableSince()+AwayLimit.Milliseconds())})
		}
	}
}

// awayLimit is the longest that a player without a socket keeps their seat or their
// game, and 0 where absence costs neither.
func (r *Room) awayLimit() time.Duration {
	switch {
	case r.Phase == Waiting && r.Quick:
		return quickAwayLimit
	case r.Phase == Waiting && r.Round != nil:
		return Patience
	case (r.Phase == Countdown || r.Phase == Racing) && r.policy.stopsAbsent:
		return AwayLimit
	}
	return 0
}

// opensAt is when seats are no longer kept for the invited.
func (r *Room) opensAt() int64 { return r.CreatedAt + Patience.Milliseconds() }

func (r *Room) startBy(up Uptime) int64 {
	switch {
	case r.StartBy != 0:
		return r.StartBy
	case r.Round != nil: // its party only rests, and the next evening is another whether or not the service ran
		return r.CreatedAt + waitingLimit.Milliseconds()
	}
	return up.After(r.CreatedAt, waitingLimit)
}
