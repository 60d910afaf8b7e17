// Package ongoing lists, for each player, the rooms in which they have yet to finish.
package ongoing

import (
	"context"
	"math"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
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

func unfinished(room *model.Room, player string) bool {
	seat := room.SeatOf(player)
	return seat != nil && !seat.Status.Done() && !room.Phase.Over()
}

func (o *Ongoing) list(player string) roomlist.List {
	belongs := func(room *model.Room) bool { return unfinished(room, player) }
	return roomlist.List{Store: o.store, Rooms: o.rooms, Set: "current/" + player, Belongs: belongs}
}

// RoomChanged is a subscriber. It writes only for those who came, went or finished.
func (o *Ongoing) RoomChanged(ctx context.Context, c rooms.Change) error {
	players := slices.Clone(c.Room.Former)
	if c.Before != nil {
		players = players[len(c.Before.Former):]
	}
	for _, seat := range c.Room.People() {
		if c.Before == nil || c.Before.SeatOf(seat.Player) == nil || unfinished(c.Before, seat.Player) != unfinished(c.Room, seat.Player) {
			players = append(players, seat.Player)
		}
	}
	slices.Sort(players)
	for _, player := range slices.Compact(players) {
		if err := o.list(player).Update(ctx, c.Room); err != nil {
			return err
		}
	}
	return nil
}

// Of gives the newest of a player's rooms.
func (o *Ongoing) Of(ctx context.Context, player string) ([]*visibility.Snapshot, error) {
	page, _, err := o.list(player).Page(ctx, 0, pageSize)
	return page, err
}

// Erase takes a player out of all their rooms.
func (o *Ongoing) Erase(ctx context.Context, player string) error {
	for {
		page, err := o.Of(ctx, player)
		if err != nil {
			return err
		}
		if left, err := o.list(player).Len(ctx); err != nil || left == 0 {
			return err
		}
		for _, room := range page {
			if err := o.rooms.Do(ctx, room.Code, func(r *race.Room) (*race.Event, error) { return r.As(player).Withdraw() }); err != nil {
				return err
			}
		}
	}
}

// Export gives the codes on a player's list.
func (o *Ongoing) Export(ctx context.Context, player string) (any, error) {
	members, err := o.store.Range(ctx, o.list(player).Set, 0, math.MaxInt32)
	return store.NamesOf(members), err
}
