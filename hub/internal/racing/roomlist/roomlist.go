// Package roomlist keeps lists of rooms, newest first.
package roomlist

import (
	"context"
	"errors"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// List is a sorted set of room codes. It holds nothing else: what it shows is
// read from the rooms, so it cannot be out of date.
type List struct {
	Store store.Store
	Rooms *rooms.Rooms
	Set   string
	// Belongs says whether a room should be in the list.
	Belongs func(*race.Summary) bool
}

// Update adds a room to the list, or takes it off.
func (l List) Update(ctx context.Context, room *race.Summary) error {
	if !l.Belongs(room) {
		return l.Remove(ctx, room.Code)
	}
	return l.Store.Add(ctx, l.Set, store.Member{Name: room.Code, Score: -room.CreatedAt})
}

// Remove takes a room off the list.
func (l List) Remove(ctx context.Context, code string) error { return l.Store.Remove(ctx, l.Set, code) }

// Trim takes rooms off the list, until the newest few are left or it has taken as many.
func (l List) Trim(ctx context.Context, few int) error {
	older, err := l.Store.Range(ctx, l.Set, few, few)
	for i := 0; i < len(older) && err == nil; i++ {
		err = l.Remove(ctx, older[i].Name)
	}
	return err
}

// Len counts the rooms in the list.
func (l List) Len(ctx context.Context) (int, error) { return l.Store.Count(ctx, l.Set, store.MaxScore) }

// Cursors marks places in the list.
func (l List) Cursors() paging.Cursors { return paging.In(l.Store, l.Set) }

// Page gives some rooms, and where the next page begins, 0 if this is the last.
// It takes off the list those that it finds do not belong.
func (l List) Page(ctx context.Context, skip, limit int) (page []*visibility.Snapshot, next int, err error) {
	members, err := l.Store.Range(ctx, l.Set, skip, limit+1)
	if err != nil {
		return nil, 0, err
	}
	for _, member := range members[:min(len(members), limit)] {
		room, err := l.Rooms.Snapshot(ctx, member.Name)
		if err == nil && l.Belongs(room.Summary) {
			page = append(page, room)
		} else if err == nil || refusal.Is(err, refusal.NotFound) || errors.Is(err, store.ErrDamaged) {
			err = l.Remove(ctx, member.Name)
		}
		if err != nil {
			return nil, 0, err
		}
	}
	switch {
	case len(members) <= limit:
		return page, 0, nil
	case len(page) == 0: // all were stale, and are gone now
		return l.Page(ctx, skip, limit)
	}
	return page, skip + len(page), nil
}
