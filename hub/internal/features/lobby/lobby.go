// Package lobby keeps lists of rooms that are open or live.
package lobby

import (
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	live "github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// List is a sorted set of room codes, newest first. It holds nothing else:
// what it shows is read from the rooms, so it cannot be out of date.
type List struct {
	Store store.Store
	Set   string
	// Belongs says whether a room should be in the list.
	Belongs func(visibility.Scene) bool
}

// Public is the list of rooms that their hosts chose to show.
func Public(s store.Store) List {
	return List{Store: s, Set: "listed", Belongs: func(room visibility.Scene) bool {
		deserted := room.Phase == race.Waiting && !slices.ContainsFunc(room.Seats, func(seat *race.Seat) bool {
			return seat.Human() && seat.AwayFor(room.Now) < race.AwayLimit
		})
		return !room.Over() && !deserted
	}}
}

// Update adds a room to the list, or takes it off.
func (l List) Update(ctx context.Context, room visibility.Scene) error {
	if !l.Belongs(room) {
		return l.Store.Remove(ctx, l.Set, room.Code)
	}
	return l.Store.Add(ctx, l.Set, store.Member{Name: room.Code, Score: -room.CreatedAt})
}

// Len counts the rooms in the list.
func (l List) Len(ctx context.Context) (int, error) { return l.Store.Count(ctx, l.Set, store.MaxScore) }

// Page gives rooms as a player sees them, "" being anyone, and where the next page
// begins, 0 if this is the last.
func (l List) Page(ctx context.Context, rooms *live.Rooms, player string, skip, limit int) (page []views.Room, next int, err error) {
	members, err := l.Store.Range(ctx, l.Set, skip, limit+1)
	if err != nil {
		return nil, 0, err
	}
	page = []views.Room{}
	for _, member := range members[:min(len(members), limit)] {
		err := rooms.Look(ctx, member.Name, func(room visibility.Scene) error {
			if !l.Belongs(room) {
				return l.Update(ctx, room)
			}
			page = append(page, room.View(visibility.Viewer{Player: player}))
			return nil
		})
		if refusal.Is(err, refusal.NotFound) || errors.Is(err, store.ErrDamaged) {
			err = l.Store.Remove(ctx, l.Set, member.Name)
		}
		if err != nil {
			return nil, 0, err
		}
	}
	switch {
	case len(members) <= limit:
		return page, 0, nil
	case len(page) == 0: // all were stale, and are gone now
		return l.Page(ctx, rooms, player, skip, limit)
	}
	return page, skip + len(page), nil
}
