package race

import "time"

const (
	// AwayLimit is how long a racer or a host may be disconnected.
	AwayLimit = 3 * time.Minute

	quickAwayLimit  = 20 * time.Second // a stranger is not kept waiting for someone who has gone
	invitationLimit = time.Minute
	waitingLimit    = 24 * time.Hour
)

// Due is the event that the passing of time calls for by now, or nil. It bears
// its deadline as its time, so a result does not depend on when it is noticed.
// Absence counts only from reachableSince, when players could last connect again.
func (r *Room) Due(now, reachableSince int64) *Event {
	next := r.nextTimed(reachableSince)
	if _, at := r.nextScripted(); at <= now && at < next.At {
		return &Event{Type: scripted, At: r.lastScripted(min(now, next.At-1))}
	}
	if next.At > now {
		return nil
	}
	return new(next)
}

// Deadline is when Due will next give an event, if it ever will.
func (r *Room) Deadline(reachableSince int64) (at int64, ok bool) {
	_, at = r.nextScripted()
	at = min(at, r.nextTimed(reachableSince).At)
	return at, at != never
}

func (r *Room) nextTimed(reachableSince int64) Event {
	next := Event{At: never}
	consider := func(e Event) {
		if e.At < next.At {
			next = e
		}
	}
	awayUntil := func(seat *Seat, limit time.Duration) int64 {
		if seat.Connected() || limit == 0 {
			return never
		}
		return max(seat.awaySince, r.StartsAt, reachableSince) + limit.Milliseconds()
	}
	switch r.Phase {
	case Waiting:
		consider(Event{Type: ended, Reason: TimeUp, At: r.startBy()})
		if len(r.Awaited) > 0 {
			consider(Event{Type: opened, At: r.CreatedAt + invitationLimit.Milliseconds()})
		}
		if heir := r.connectedHuman(); heir != nil {
			consider(Event{Type: hosted, Seat: heir.Number, At: awayUntil(r.Seat(r.Host), AwayLimit)})
		}
		for _, seat := range r.Seats {
			consider(Event{Type: left, Seat: seat.Number, At: awayUntil(seat, r.awayLimit())})
		}
	case Countdown:
		consider(Event{Type: started, At: r.StartsAt})
	case Racing:
		limited := r.EndsAt != 0 && r.PausedAt == 0
		if limited {
			consider(Event{Type: ended, Reason: TimeUp, At: r.EndsAt})
		}
		for _, seat := range r.Seats {
			if !seat.Human() || seat.Done() {
				continue
			}
			consider(Event{Type: stopped, Seat: seat.Number, Reason: Away, At: awayUntil(seat, r.awayLimit())})
			if !limited {
				idleAt := r.StartsAt + seat.lastMoveMilli() + r.policy.idleLimit.Milliseconds()
				consider(Event{Type: stopped, Seat: seat.Number, Reason: Idle, At: max(idleAt, reachableSince+AwayLimit.Milliseconds())})
			}
		}
	}
	return next
}

// awayLimit is how long a player without a socket keeps their seat or their game,
// and 0 where absence costs neither.
func (r *Room) awayLimit() time.Duration {
	switch {
	case r.Phase == Waiting && r.Quick:
		return quickAwayLimit
	case (r.Phase == Countdown || r.Phase == Racing) && r.policy.stopsAbsent:
		return AwayLimit
	}
	return 0
}

func (r *Room) startBy() int64 {
	if r.StartBy != 0 {
		return r.StartBy
	}
	return r.CreatedAt + waitingLimit.Milliseconds()
}
