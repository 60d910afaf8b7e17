package race

import (
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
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
		if opens := seat.readyAt + Patience.Milliseconds(); r.Phase == model.Waiting && seat.Human() && seat.Ready && (at == 0 || opens < at) {
			at = opens
		}
	}
	return at
}

// Launch starts the countdown for those who are ready, and for the host who asks.
// The others lose their seats, and watch.
func (p Player) Launch(now int64) (*Event, error) {
	r := p.room
	opensAt := r.startOpensAt()
	if p.seat != nil && p.seat.Ready && r.Hosting() != p.id && opensAt != 0 {
		if now < opensAt {
			return nil, refusal.New(refusal.Forbidden, "refusal.start.host", "count", int(opensAt-now+999)/1000)
		}
		return &Event{Type: overruled, Seat: p.seat.Number}, nil
	}
	switch err := p.checkHost(); {
	case err != nil:
		return nil, err
	case p.seat == nil && !r.any(func(s *Seat) bool { return s.Human() && s.Ready }):
		return nil, refusal.New(refusal.Forbidden, "refusal.start.nobodyReady")
	}
	return &Event{Type: launched}, nil
}

// launch keeps the seats that are ready, and the starter's.
func (r *fold) launch(starter int) {
	for _, seat := range slices.Clone(r.Seats) {
		if !seat.Ready && seat.Number != starter {
			r.unseat(seat)
		}
	}
	r.beginCountdown()
}

// callOpensAt is from when anyone who is done may call time, or 0 until half the people are.
func (r *Room) callOpensAt() int64 {
	var ended []int64
	people := 0
	for _, seat := range r.Seats {
		if seat.Human() {
			people++
			if seat.Done() {
				ended = append(ended, seat.EndedMilli)
			}
		}
	}
	if !r.mayCall() || len(ended) == 0 || 2*len(ended) < people {
		return 0
	}
	slices.Sort(ended)
	return r.StartsAt + ended[(people-1)/2] + Patience.Milliseconds()
}

func (r *Room) mayCall() bool { return r.Phase == model.Racing && r.policy.amongFriends }

func (r *Room) endsSoon(now int64) bool {
	return r.EndsAt != 0 && r.EndsAt <= now+calledClosing.Milliseconds()
}

// CallTime starts a short closing clock.
func (p Player) CallTime(now int64) (*Event, error) {
	r := p.room
	opensAt := r.callOpensAt()
	hasWaited := p.seat != nil && p.seat.Done() && opensAt != 0 && now >= opensAt
	switch {
	case r.Phase.Over():
		return nil, nil
	case r.Phase != model.Racing:
		return nil, refusal.New(refusal.NotRacing, "refusal.game.notStarted")
	case !r.mayCall():
		return nil, refusal.New(refusal.Forbidden, "refusal.call.friends")
	case r.Hosting() != p.id && !hasWaited:
		return nil, refusal.New(refusal.Forbidden, "refusal.call.host")
	case r.endsSoon(now):
		return nil, nil
	}
	return &Event{Type: called}, nil
}

// closeIn ends the race so long after a time, unless it ends sooner anyway.
func (r *fold) closeIn(at int64, length time.Duration, calledAt int64) {
	if end := at + length.Milliseconds(); r.EndsAt == 0 || end < r.EndsAt {
		r.EndsAt, r.Closes, r.calledAt = end, true, calledAt
	}
}
