package audience

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

const (
	// smallRoom is the most seats in a room whose every event is sent at once.
	smallRoom = 8
	// seatPause is what each seat adds to the time between a large room's updates. So
	// what a socket is sent a second does not grow with the room.
	seatPause = 30 * time.Millisecond
	// racerPause is how long a racer there goes without a room that only concerns others.
	racerPause = 20 * time.Second
)

// pace is what a large room's sockets have yet to be told of others. It belongs to the fanout's lock.
type pace struct {
	runner *background.Runner
	task   *background.Task
	seats  int
	// offset keeps rooms that began together from all writing at once.
	offset int64

	moved, released [race.MaxSeats]bool
	best            [race.MaxSeats]int // as last sent
	ranked          bool
}

func newPace(runner *background.Runner, catchUp func(context.Context)) *pace {
	return &pace{runner: runner, task: runner.NewTask(catchUp), offset: int64(rand.Int32())}
}

// holds reports whether news of others waits, and then sees that it is sent soon.
func (p *pace) holds() bool {
	if p.seats > smallRoom {
		now, pause := p.runner.Now(), int64(p.seats)*seatPause.Milliseconds()
		p.task.WakeAt(now + pause - (now+p.offset)%pause)
	}
	return p.seats > smallRoom
}

// concerns is all of a room that one viewer must be told of at once.
type concerns struct {
	access  visibility.Access
	phase   race.Phase
	options race.Options
	endsAt  int64
	anyWon  bool
	next    string

	status         race.Status
	ready, rematch bool
	headStart      race.HeadStart
	hintsUsed      int
}

func concernsOf(room *visibility.Snapshot, access visibility.Access, player string) concerns {
	c := concerns{access: access, phase: room.Phase, options: room.Options, endsAt: room.EndsAt, next: room.Rematch}
	c.anyWon = slices.ContainsFunc(room.Seats, func(s race.SeatSummary) bool { return s.Status == race.Won })
	if own := room.SeatOf(player); own != nil {
		c.status, c.ready, c.rematch, c.headStart, c.hintsUsed = own.Status, own.Ready, own.Rematch, own.HeadStart, own.HintsUsed
	}
	return c
}

// catchUp sends each socket, in one write, what has been held back. It is called under the room's lock.
func (f *fanout) catchUp(room *visibility.Snapshot) {
	f.mu.Lock()
	defer f.mu.Unlock()
	p, pace := f.picture(room), f.pace
	var standings []byte
	if pace.ranked {
		places := make([]race.Standing, len(room.Seats))
		for i, seat := range room.Seats {
			places[i] = seat.Standing
		}
		standings = standingsMessage(places)
	}
	for s := range f.sessions.All() {
		s.out.Gather(func() { pace.catchUp(s, p, standings) })
	}
	for _, seat := range room.Seats {
		pace.best[seat.Number] = seat.Peak.Best
	}
	pace.moved, pace.released, pace.ranked = [race.MaxSeats]bool{}, [race.MaxSeats]bool{}, false
}

func (p *pace) catchUp(s *Session, now *picture, standings []byte) {
	access := s.access.Load()
	for i, game := range now.games {
		// The table shows of a rival only how far they are.
		matters := s.page == nil || !access.Races() || now.room.Seats[i].Peak.Best != p.best[game.Seat()]
		changed := p.moved[game.Seat()] || (p.released[game.Seat()] && access.SeesFairly())
		if changed && matters && !access.Owns(game.Seat()) {
			s.showGame(game)
		}
	}
	if standings != nil && s.page != nil {
		s.out.SendNewest(standingsKey, standings)
	}
	switch due := s.shownAt + racerPause.Milliseconds(); {
	case !s.behind:
	case access.Races() && now.room.Now < due:
		p.task.WakeAt(due)
	default:
		s.showRoom(now)
	}
}
