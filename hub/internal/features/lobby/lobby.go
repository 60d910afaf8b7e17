// Package lobby lists the rooms that their hosts chose to show, while they are
// open or live, and keeps the last few for replays.
package lobby

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
)

const recentRaces = 10

// Lobby is safe for concurrent use.
type Lobby struct {
	list, recent roomlist.List
	// deserted has the waiting rooms that nobody is in, by when they leave the list.
	deserted schedule.Schedule
}

// New makes a Lobby.
func New(s store.Store, rs *rooms.Rooms, sweeper *schedule.Sweeper) *Lobby {
	l := &Lobby{
		list:     roomlist.List{Store: s, Rooms: rs, Set: "listed", Belongs: worthListing},
		recent:   roomlist.List{Store: s, Rooms: rs, Set: "listed-finished", Belongs: worthReplaying},
		deserted: schedule.Schedule{Store: s, Name: "listed-deserted"},
	}
	sweeper.Add(l.deserted, func(ctx context.Context, code string) (int64, error) {
		found, err := l.list.Check(ctx, code)
		if len(found) == 0 {
			return schedule.Done, err
		}
		return desertedAt(found[0].Room), err
	})
	return l
}

// desertedAt is when a waiting room's people will all have been away for too long, or 0 while one is there.
func desertedAt(room *model.Room) (at int64) {
	if room.Phase != model.Waiting {
		return 0
	}
	for _, seat := range room.People() {
		if seat.Connected {
			return 0
		}
		at = max(at, room.Now+(race.AwayLimit-seat.AwayFor).Milliseconds())
	}
	return cmp.Or(at, room.Now)
}

func worthListing(room *model.Room) bool {
	deserted := desertedAt(room) != 0 && desertedAt(room) <= room.Now
	return room.Options.Listed && !room.Phase.Over() && !deserted
}

// RoomChanged is a subscriber. A waiting room may have been taken off the list as
// deserted, so each of its changes puts it back.
func (l *Lobby) RoomChanged(ctx context.Context, c rooms.Change) error {
	if !c.Room.Options.Listed || (c.Before != nil && c.Before.Phase != model.Waiting) {
		return nil
	}
	if at := desertedAt(c.Room); at > c.Room.Now {
		if err := l.deserted.Add(ctx, c.Room.Code, at); err != nil {
			return err
		}
	}
	return l.list.Update(ctx, c.Room)
}

// Page gives listed rooms, newest first, and where the next page begins, 0 if
// this is the last.
func (l *Lobby) Page(ctx context.Context, skip, limit int) (page []*visibility.Snapshot, next int, err error) {
	return l.list.Page(ctx, skip, limit)
}

// Cursors marks places in the list.
func (l *Lobby) Cursors() paging.Cursors { return l.list.Cursors() }

// worthReplaying wants a person who got a card home, in a room that the server's host did not close.
func worthReplaying(room *model.Room) bool {
	played := slices.ContainsFunc(room.People(), func(seat model.Seat) bool { return len(seat.Climb) > 1 })
	return room.Options.Listed && room.Phase == model.Finished && played && !room.WasClosed()
}

// RaceFinished is a subscriber.
func (l *Lobby) RaceFinished(ctx context.Context, room *model.Room) error {
	if !worthReplaying(room) {
		return nil
	}
	if err := l.recent.Update(ctx, room); err != nil {
		return err
	}
	return l.recent.Trim(ctx, recentRaces)
}

// RoomDeleted is a subscriber.
func (l *Lobby) RoomDeleted(ctx context.Context, code string) error {
	return l.recent.Remove(ctx, code)
}

// Rerun gives one of the recent races by chance, or nil.
func (l *Lobby) Rerun(ctx context.Context) (*visibility.Snapshot, error) {
	count, err := l.recent.Len(ctx)
	if err != nil || count == 0 {
		return nil, err
	}
	page, _, err := l.recent.Page(ctx, rand.IntN(count), 1)
	if len(page) == 0 {
		return nil, err
	}
	return page[0], nil
}
