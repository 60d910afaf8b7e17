package history

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// A Career is read from a checkpoint and the few results after it. The results stay the
// truth: a checkpoint that is missing, unreadable or of another version is made again.
const (
	checkpointVersion = 1
	// unsettled is how many of the newest results a checkpoint leaves out, so that they can
	// come out of order or be replaced. It moves on when there are twice as many.
	unsettled = 16
)

func checkpointKey(player string) string { return "career/" + player }

type checkpoint struct {
	Version int
	// Through is the time of the last game in the Career.
	Through int64
	Career  Career
	stored  []byte
}

func (h *History) checkpoint(ctx context.Context, player string) (checkpoint, error) {
	values, err := h.store.Get(ctx, checkpointKey(player))
	if err != nil {
		return checkpoint{}, err
	}
	c := checkpoint{stored: values[0]}
	if json.Unmarshal(c.stored, &c) != nil || c.Version != checkpointVersion || c.Career.Months == nil {
		c = checkpoint{checkpointVersion, always, *NewCareer(), c.stored}
	}
	return c, nil
}

// Career sums up a player's games. It leaves out that of one room, unless that is "" or long ago.
func (h *History) Career(ctx context.Context, player, without string) (*Career, error) {
	c, err := h.checkpoint(ctx, player)
	if err != nil {
		return nil, err
	}
	games, err := h.catchUp(ctx, player, &c)
	c.Career.addAll(slices.DeleteFunc(games, func(game Game) bool { return game.Code == without }))
	return &c.Career, err
}

// catchUp moves a checkpoint on if it is due to, and gives the games after it.
func (h *History) catchUp(ctx context.Context, player string, c *checkpoint) ([]Game, error) {
	members, err := h.since(ctx, player, c.Through)
	if err != nil {
		return nil, err
	}
	games, err := decode(player, members)
	if err != nil || len(games) < 2*unsettled {
		return games, err
	}
	from := c.Through
	c.Through = games[unsettled].At
	settled := slices.IndexFunc(games, func(game Game) bool { return game.At == c.Through })
	c.Career.addAll(games[settled:])

	text, _ := json.Marshal(c) // it has only numbers and strings
	if err := h.store.Swap(ctx, checkpointKey(player), c.stored, text); errors.Is(err, store.ErrConflict) {
		return games[:settled], nil
	} else if err != nil {
		return nil, err
	}
	// A result that came meanwhile may belong in it.
	count, err := h.List(player).Count(ctx, -from)
	if err == nil && count != len(members) {
		err = h.store.Delete(ctx, checkpointKey(player))
	}
	return games[:settled], err
}

// keepingUp stores a result of some time with write, and keeps the checkpoint true and near.
func (h *History) keepingUp(ctx context.Context, player string, at int64, write func() error) error {
	// It is looked at on both sides, as nothing comes after a write that is tried again.
	if _, err := h.checkpointBefore(ctx, player, at); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	c, err := h.checkpointBefore(ctx, player, at)
	if err == nil {
		_, err = h.catchUp(ctx, player, &c)
	}
	if errors.Is(err, store.ErrDamaged) { // which is for whoever reads that result to hear
		return nil
	}
	return err
}

// checkpointBefore drops the checkpoint if it has passed a time.
func (h *History) checkpointBefore(ctx context.Context, player string, at int64) (checkpoint, error) {
	c, err := h.checkpoint(ctx, player)
	if err != nil || c.Through < at {
		return c, err
	}
	return checkpoint{checkpointVersion, always, *NewCareer(), nil}, h.store.Delete(ctx, checkpointKey(player))
}

// LastDaily is when the last of some players began a daily, or 0.
func (h *History) LastDaily(ctx context.Context, players ...string) (at int64, err error) {
	for _, player := range players {
		career, err := h.Career(ctx, player, "")
		if err != nil {
			return 0, err
		}
		for _, attempt := range career.Streak.Newest {
			at = max(at, attempt.StartsAt)
		}
	}
	return at, nil
}
