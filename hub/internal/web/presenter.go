package web

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/people/presence"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// presenter adds to snapshots what is kept beside their logs.
type presenter struct {
	accounts *account.Accounts
	presence *presence.Presence
	ratings  *ratings.Ratings
}

// views is rooms in full.
func (p presenter) views(ctx context.Context, rooms []*visibility.Snapshot, viewer visibility.Viewer) ([]visibility.View, error) {
	all, err := p.named(ctx, rooms, viewer)
	if err != nil {
		return nil, err
	}
	cards, err := p.ratings.Find(ctx, namedIn(rooms)...)
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].Ratings = cards.In
		all[i].Watching, err = p.presence.Count(ctx, all[i].Code)
	}
	return all, err
}

// rows is rooms for a page's list, which shows no spectators or ratings.
func (p presenter) rows(ctx context.Context, rooms []*visibility.Snapshot, player string) ([]views.Room, error) {
	all, err := p.named(ctx, rooms, visibility.Viewer{Player: player})
	rows := make([]views.Room, len(all))
	for i, view := range all {
		rows[i] = roomValue(view)
	}
	return rows, err
}

func namedIn(rooms []*visibility.Snapshot) (players []string) {
	for _, room := range rooms {
		players = append(players, room.Named()...)
	}
	return players
}

func (p presenter) named(ctx context.Context, rooms []*visibility.Snapshot, viewer visibility.Viewer) ([]visibility.View, error) {
	players, err := p.accounts.Find(ctx, namedIn(rooms)...)
	if err != nil {
		return nil, err
	}
	all := make([]visibility.View, len(rooms))
	for i, room := range rooms {
		all[i] = visibility.View{Snapshot: room, Access: room.Access(viewer), Names: visibility.Names(players.Name).ToldApart(room.Named())}
	}
	return all, nil
}
