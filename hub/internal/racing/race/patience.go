package race

import (
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// Nobody holds the others up: what the host may do at once, others may after a wait.

const (
	// Patience is how long people wait for someone before they can go on without them.
	Patience = time.Minute
	// calledClosing is how long racers have once time is called.
	calledClosing = 30 * time.Second
)

// startOpensAt is from when anyone who is ready may start, or 0 until a person is ready.
func (r *Room) startOpensAt() (at int64) {
	for _, seat := range r.Seats {
		if opens := seat.readyAt + Patience.Milliseconds(); r.Phase == Waiting && seat.Human() && seat.Ready && (at == 0 || opens < at) {
			at = opens
		}
	}
	return at
}

// Launch starts the countdown for those who are ready, and for the host who asks.
// The others lose their seats, and watch.
func (r *Room) Launch(player string, now int64) (*Event, error) {
	seat, opensAt := r.SeatOf(player), r.startOpensAt()
	if seat != nil && seat.Ready && r.Hosting() != player && opensAt != 0 {
		if now < opensAt {
			return nil, refusal.ForPrograms(refusal.Forbidden, "only the host can start for %d more seconds", (opensAt-now+999)/1000)
		}
		return &Event{Type: overruled, Seat: seat.Number}, nil
	}
	switch err := r.checkHost(player); {
	case err != nil:
		return nil, err
	case seat == nil && !r.any(func(s *Seat) bool { return s.Human() && s.Ready }):
		return nil, refusal.ForPrograms(refusal.Forbidden, "nobody is ready yet")
	}
	return &Event{Type: launched}, nil
}

// launch keeps the seats that are ready, and the starter's.
func (r *Room) launch(starter int) {
	for _, seat := range slices.Clone(r.Seats) {
		if !seat.Ready && seat.Number != starter {
			r.unseat(seat)
		}
	}
	r.beginCountdown()
}

// callOpensAt is from when anyone who is done may call time, or 0 until half the
// people are. Strangers cannot, as whoever leads could stop and end the race.
func (r *Room) callOpensAt() int64 {
	var ended []int64
	people := 0
	for _, seat := range r.Seats {
		if seat.Human() {
			if people++; seat.Done() {
				ended = append(ended, seat.EndedMilli)
			}
		}
	}
	if !r.callable() || len(ended) == 0 || 2*len(ended) < people {
		return 0
	}
	slices.Sort(ended)
	return r.StartsAt + ended[(people-1)/2] + Patience.Milliseconds()
}

func (r *Room) callable() bool { return r.Phase == Racing && r.Kind == Race && !r.Quick }

// CallTime starts a short closing clock.
func (r *Room) CallTime(player string, now int64) (*Event, error) {
	seat, opensAt := r.SeatOf(player), r.callOpensAt()
	hasWaited := seat != nil && seat.Done() && opensAt != 0 && now >= opensAt
	switch {
	case r.Phase.Over():
		return nil, nil
	case r.Phase != Racing:
		return nil, refusal.ForPrograms(refusal.NotRacing, "the game has not started")
	case !r.callable():
		return nil, refusal.ForPrograms(refusal.Forbidden, "time can be called only in a race among friends")
	case r.Hosting() != player && !hasWaited:
		return nil, refusal.ForPrograms(refusal.Forbidden, "only the host can call time, until half the people have been done for a minute")
	case r.EndsAt != 0 && r.EndsAt <= now+calledClosing.Milliseconds():
		return nil, nil
	}
	return &Event{Type: called}, nil
}

// closeIn ends the race so long after a time, unless it ends sooner anyway.
func (r *Room) closeIn(at int64, length time.Duration) {
	if at += length.Milliseconds(); r.EndsAt == 0 || at < r.EndsAt {
		r.EndsAt, r.Closes = at, true
	}
}
