package account

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const searchBatch = 1000

// Search gives the players whose names hold a text, in any letter case. It
// reads every player, so it is only for the server's host.
func (a *Accounts) Search(ctx context.Context, text string) (found []*Player, err error) {
	keys, err := store.List(ctx, a.store, store.Value, playerKey(""))
	if err != nil {
		return nil, err
	}
	fold := func(s string) string { return cases.Fold().String(norm.NFKC.String(s)) }
	text = fold(text)
	for batch := range slices.Chunk(keys, searchBatch) {
		players, err := store.GetJSON[Player](ctx, a.store, batch...)
		if err != nil {
			return nil, err
		}
		for _, p := range players {
			if p != nil && strings.Contains(fold(p.Name), text) {
				found = append(found, p)
			}
		}
	}
	return found, nil
}
