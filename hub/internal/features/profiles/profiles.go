// Package profiles reads what rooms show of their players, and is not in their logs: names and ratings.
package profiles

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/model"
)

type profile struct {
	name string
	card *ratings.Card
}

// Profiles is some players', by id.
type Profiles map[string]profile

// Name is a player's, before it is told apart from others.
func (p Profiles) Name(player string) string { return p[player].name }

// Rating is a visibility.Ratings.
func (p Profiles) Rating(room *model.Room, player string) *model.Rating {
	return ratings.Cards{player: p[player].card}.In(room, player)
}

// Reader is safe for concurrent use.
type Reader struct {
	Accounts *account.Accounts
	Ratings  *ratings.Ratings
}

// Read also gives the accounts that the names come from.
func (r Reader) Read(ctx context.Context, players []string) (Profiles, account.Players, error) {
	found, err := r.Accounts.Find(ctx, players...)
	if err != nil {
		return nil, nil, err
	}
	cards, err := r.Ratings.Find(ctx, players...)
	read := make(Profiles, len(players))
	for _, id := range players {
		read[id] = profile{found.Name(id), cards[id]}
	}
	return read, found, err
}
