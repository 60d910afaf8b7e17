// Package roomlist keeps lists of rooms, newest first.
package roomlist

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
)

const (
	// stalePages bounds the tidying that one reader waits for.
	stalePages = 4
	readAtOnce = 32
)

// List is a sorted set of room codes. It holds nothing else: what it shows is
// read from the rooms, so it cannot be out of date.
type List struct {
	Store store.Store
	Rooms *rooms.Rooms
	Set   string
	// Belongs says whether a room should be in the list.
	Belongs func(*model.Room) bool
}

// Update adds a room to the list, or takes it off.
func (l List) Update(ctx context.Context, room *model.Room) error {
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
	if err != nil || len(older) == 0 {
		return err
	}
	return l.Store.Remove(ctx, l.Set, store.NamesOf(older)...)
}

// Len counts the rooms in the list.
func (l List) Len(ctx context.Context) (int, error) { return l.Store.Count(ctx, l.Set, store.MaxScore) }

// Cursors marks places in the list.
func (l List) Cursors() paging.Cursors { return paging.In(l.Store, l.Set) }

// Page gives some rooms, and where the next page begins, 0 if this is the last. It takes off the
// list those that it finds do not belong, and gives none once it has found a few pages of only those.
func (l List) Page(ctx context.Context, skip, limit int) (page []*visibility.Snapshot, next int, err error) {
	for range stalePages {
		members, err := l.Store.Range(ctx, l.Set, skip, limit+1)
		if err != nil {
			return nil, 0, err
		}
		codes := store.NamesOf(members[:min(len(members), limit)])
		if page, err = l.Check(ctx, codes...); err != nil || len(members) <= limit {
			return page, 0, err
		} else if len(page) > 0 {
			return page, skip + len(page), nil
		}
	}
	return nil, 0, nil
}

// Check gives those of some rooms that belong, and takes the others off the list.
func (l List) Check(ctx context.Context, codes ...string) ([]*visibility.Snapshot, error) {
	found, stale, err := l.read(ctx, codes)
	if err != nil || len(stale) == 0 {
		return found, err
	}
	if err := l.Store.Remove(ctx, l.Set, stale...); err != nil {
		return nil, err
	}
	// That may have overtaken the update of a room whose player came back just then.
	back, _, err := l.read(ctx, stale)
	for i := 0; i < len(back) && err == nil; i++ {
		err = l.Update(ctx, back[i].Room)
	}
	return found, err
}

// read looks at several rooms at once, so that what falls due in them shares commits.
func (l List) read(ctx context.Context, codes []string) (belonging []*visibility.Snapshot, stale []string, err error) {
	all := make([]*visibility.Snapshot, len(codes))
	var reading errgroup.Group
	reading.SetLimit(readAtOnce)
	for i, code := range codes {
		reading.Go(func() (err error) {
			if all[i], err = l.Rooms.Snapshot(ctx, code); refusal.Is(err, refusal.NotFound) || errors.Is(err, store.ErrDamaged) {
				return nil
			}
			return err
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, nil, err
	}
	for i, room := range all {
		if room != nil && l.Belongs(room.Room) {
			belonging = append(belonging, room)
		} else {
			stale = append(stale, codes[i])
		}
	}
	return belonging, stale, nil
}
