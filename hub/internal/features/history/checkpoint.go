package history

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
)

// A Career is read from a checkpoint and the few results after it. The results stay the
// truth: a checkpoint that is missing, unreadable or of another version is made again.
const (
	checkpointVersion = 2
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
	if json.Unmarshal(c.stored, &c) != nil || c.Version != checkpointVersion || c.Career.Months == nil || lease.Ahead(c.Through, h.now()) {
		c = checkpoint{checkpointVersion, always, *NewCareer(), c.stored}
	}
	return c, nil
}

// Career sums up a player's games.
func (h *History) Career(ctx context.Context, player string) (*Career, error) {
	c, err := h.checkpoint(ctx, player)
	if err != nil {
		return nil, err
	}
	members, err := h.since(ctx, player, c.Through)
	if err != nil {
		return nil, err
	}
	games, err := h.catchUp(ctx, player, &c, members)
	c.Career.addAll(games, h.now())
	return &c.Career, err
}

// catchUp takes the results after a checkpoint, moves that on if it is due to, and gives the games after it.
func (h *History) catchUp(ctx context.Context, player string, c *checkpoint, members []store.Member) ([]model.Game, error) {
	games, err := decode(player, members)
	now := h.now()
	past := slices.IndexFunc(games, func(game model.Game) bool { return !lease.Ahead(game.At, now) })
	if err != nil || past < 0 || len(games)-past < 2*unsettled {
		return games, err
	}
	from := c.Through
	c.Through = games[past+unsettled].At
	settled := slices.IndexFunc(games, func(game model.Game) bool { return game.At == c.Through })
	c.Career.addAll(games[settled:], now)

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

// put stores a result in place of any other of its room, and keeps the checkpoint true and near.
func (h *History) put(ctx context.Context, player string, game model.Game) error {
	// It is looked at on both sides, as nothing comes after a write that is tried again.
	if _, err := h.checkpointBefore(ctx, player, game.At); err != nil {
		return err
	}
	if err := h.store.Add(ctx, setOf(player), memberOf(game)); err != nil {
		return err
	}
	c, err := h.checkpointBefore(ctx, player, game.At)
	if err != nil {
		return err
	}
	members, err := h.since(ctx, player, c.Through)
	if err == nil {
		members, err = h.dropOthers(ctx, player, members, game)
	}
	if err == nil {
		_, err = h.catchUp(ctx, player, &c, members)
	}
	if errors.Is(err, store.ErrDamaged) { // which is for whoever reads that result to hear
		return nil
	}
	return err
}

// dropOthers removes those of some results that a game takes the place of, and gives the rest.
func (h *History) dropOthers(ctx context.Context, player string, members []store.Member, game model.Game) (rest []store.Member, err error) {
	var others []string
	own := memberOf(game)
	for _, member := range members {
		var other struct{ Code string }
		if member == own || json.Unmarshal([]byte(member.Name), &other) != nil || other.Code != game.Code {
			rest = append(rest, member)
		} else {
			others = append(others, member.Name)
		}
	}
	return rest, h.store.Remove(ctx, setOf(player), others...)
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
		career, err := h.Career(ctx, player)
		if err != nil {
			return 0, err
		}
		for _, attempt := range career.Streak.Newest {
			at = max(at, attempt.StartsAt)
		}
	}
	return at, nil
}
