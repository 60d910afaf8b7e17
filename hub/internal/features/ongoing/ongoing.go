// Package ongoing lists, for each player, the rooms in which they have yet to finish.
package ongoing

import (
	"cmp"
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// pageSize is how many of a player's rooms are read at a time.
const pageSize = 12

// Ongoing is safe for concurrent use.
type Ongoing struct {
	store store.Store
	rooms *rooms.Rooms
}

// New makes an Ongoing.
func New(s store.Store, rs *rooms.Rooms) *Ongoing { return &Ongoing{s, rs} }

func unfinished(room *race.Summary, player string) bool {
	seat := room.SeatOf(player)
	return seat != nil && !seat.Status.Done() && !room.Phase.Over()
}

// list is a player's rooms of the first format, or their others. They are apart
// since a node that reads only that takes each room that it cannot read off "current/".
func (o *Ongoing) list(player string, newer bool) roomlist.List {
	set := "current/"
	if newer {
		set = "current2/"
	}
	belongs := func(room *race.Summary) bool { return unfinished(room, player) && (room.Format > 1) == newer }
	return roomlist.List{Store: o.store, Rooms: o.rooms, Set: set + player, Belongs: belongs}
}

// RoomChanged is a subscriber. It writes only for those who came, went or
// finished, and when a room's format rises.
func (o *Ongoing) RoomChanged(ctx context.Context, c rooms.Change) error {
	players := slices.Clone(c.Room.Former)
	if c.Before != nil {
		players = players[len(c.Before.Former):]
	}
	for _, seat := range c.Room.People() {
		if c.Before == nil || c.Before.Format != c.Room.Format || c.Before.SeatOf(seat.Player) == nil ||
			unfinished(c.Before, seat.Player) != unfinished(c.Room, seat.Player) {
			players = append(players, seat.Player)
		}
	}
	slices.Sort(players)
	for _, player := range slices.Compact(players) {
		if err := o.update(ctx, player, c.Room); err != nil {
			return err
		}
	}
	return nil
}

func (o *Ongoing) update(ctx context.Context, player string, room *race.Summary) error {
	if room.Format > 1 {
		if err := o.list(player, true).Update(ctx, room); err != nil {
			return err
		}
	}
	return o.list(player, false).Update(ctx, room)
}

// Of gives the newest of a player's rooms.
func (o *Ongoing) Of(ctx context.Context, player string) ([]*visibility.Snapshot, error) {
	var all []*visibility.Snapshot
	for _, newer := range []bool{false, true} {
		page, _, err := o.list(player, newer).Page(ctx, 0, pageSize)
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
	}
	slices.SortStableFunc(all, func(a, b *visibility.Snapshot) int { return cmp.Compare(b.CreatedAt, a.CreatedAt) })
	return all[:min(len(all), pageSize)], nil
}

// Erase takes a player out of all their rooms.
func (o *Ongoing) Erase(ctx context.Context, player string) error {
	for {
		page, err := o.Of(ctx, player)
		if err != nil {
			return err
		}
		first, firstErr := o.list(player, false).Len(ctx)
		newer, newerErr := o.list(player, true).Len(ctx)
		if err := cmp.Or(firstErr, newerErr); err != nil || first+newer == 0 {
			return err
		}
		for _, room := range page {
			if err := o.rooms.Do(ctx, room.Code, func(r *race.Room) (*race.Event, error) { return r.Withdraw(player) }); err != nil {
				return err
			}
		}
	}
}

// Export gives the codes of a player's rooms.
func (o *Ongoing) Export(ctx context.Context, player string) (any, error) {
	codes := []string{}
	for _, newer := range []bool{false, true} {
		for skip, more := 0, true; more; more = skip != 0 {
			page, next, err := o.list(player, newer).Page(ctx, skip, pageSize)
			if err != nil {
				return nil, err
			}
			for _, room := range page {
				codes = append(codes, room.Code)
			}
			skip = next
		}
	}
	return codes, nil
}
