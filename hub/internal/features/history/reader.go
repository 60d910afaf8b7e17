package history

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/model"
)

const readerBatch = 500

// Reader goes through all of a player's results, newest first, and holds one batch.
type Reader struct {
	player string
	walk   paging.Walk
	// last has the last batch's rooms, whose results from before a failover may begin the next.
	last map[string]bool
}

// Reader makes one.
func (h *History) Reader(player string) *Reader {
	return &Reader{player: player, walk: paging.Walk{Set: h.List(player)}}
}

// Next gives some more, and at the end none.
func (r *Reader) Next(ctx context.Context) ([]model.Game, error) {
	members, err := r.walk.Next(ctx, readerBatch)
	if err != nil {
		return nil, err
	}
	games, err := decode(r.player, members)
	games = slices.DeleteFunc(games, func(game model.Game) bool { return r.last[game.Code] })
	r.last = map[string]bool{}
	for _, game := range games {
		r.last[game.Code] = true
	}
	return games, err
}
