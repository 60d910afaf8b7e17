// Package lobby lists the rooms that their hosts chose to show, while they are
// open or live, and keeps the last few for replays.
package lobby

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Lobby is safe for concurrent use.
type Lobby struct{ list roomlist.List }

// New makes a Lobby.
func New(s store.Store, rs *rooms.Rooms) *Lobby {
	return &Lobby{roomlist.List{Store: s, Rooms: rs, Set: "listed", Belongs: worthListing}}
}

func worthListing(room *race.Summary) bool {
	deserted := room.Phase == race.Waiting && !slices.ContainsFunc(room.People(), func(seat race.SeatSummary) bool {
		return seat.AwayFor < race.AwayLimit
	})
	return room.Options.Listed && !room.Phase.Over() && !deserted
}

// RoomChanged is a subscriber. A waiting room may have been taken off the list as
// deserted, so each of its changes puts it back.
func (l *Lobby) RoomChanged(ctx context.Context, c rooms.Change) error {
	if !c.Room.Options.Listed || (c.Before != nil && c.Before.Phase != race.Waiting) {
		return nil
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
