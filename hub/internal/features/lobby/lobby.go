// Package lobby lists the rooms that their hosts chose to show, while they are
// open or live, and keeps the last few for replays.
package lobby

import (
	"cmp"
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
)

// Lobby is safe for concurrent use.
type Lobby struct {
	list roomlist.List
	// deserted has the waiting rooms that nobody is in, by when they leave the list.
	deserted schedule.Schedule
}

// New makes a Lobby.
func New(s store.Store, rs *rooms.Rooms, sweeper *schedule.Sweeper) *Lobby {
	l := &Lobby{roomlist.List{Store: s, Rooms: rs, Set: "listed", Belongs: worthListing}, schedule.Schedule{Store: s, Name: "listed-deserted"}}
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
