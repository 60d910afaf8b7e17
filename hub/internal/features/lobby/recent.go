package lobby

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
)

const recentRaces = 10

// Recent has the last listed races that are worth seeing again. It is safe for concurrent use.
type Recent struct{ list roomlist.List }

// NewRecent makes a Recent.
func NewRecent(s store.Store, rs *rooms.Rooms) *Recent {
	return &Recent{roomlist.List{Store: s, Rooms: rs, Set: "listed-finished", Belongs: worthReplaying}}
}

// worthReplaying wants a person who got a card home, in a room that the server's host did not close.
func worthReplaying(room *model.Room) bool {
	played := slices.ContainsFunc(room.People(), func(seat model.Seat) bool { return len(seat.Climb) > 1 })
	return room.Options.Listed && room.Phase == model.Finished && played && !room.WasClosed()
}

// RaceFinished is a subscriber.
func (r *Recent) RaceFinished(ctx context.Context, room *model.Room) error {
	if !worthReplaying(room) {
		return nil
	}
	if err := r.list.Update(ctx, room); err != nil {
		return err
	}
	return r.list.Trim(ctx, recentRaces)
}

// RoomDeleted is a subscriber.
func (r *Recent) RoomDeleted(ctx context.Context, code string) error { return r.list.Remove(ctx, code) }

// Any gives one of them by chance, or nil.
func (r *Recent) Any(ctx context.Context) (*visibility.Snapshot, error) {
	count, err := r.list.Len(ctx)
	if err != nil || count == 0 {
		return nil, err
	}
	page, _, err := r.list.Page(ctx, rand.IntN(count), 1)
	if len(page) == 0 {
		return nil, err
	}
	return page[0], nil
}
