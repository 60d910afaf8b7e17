package chat

import (
	"cmp"
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const searchBatch = 1000

// Erase removes a player's lines from every channel.
func (c *Chat) Erase(ctx context.Context, player string) error {
	written, err := c.linesOf(ctx, player)
	for channel := range written {
		err := c.update(ctx, channel, func(lines []line) []line {
			return slices.DeleteFunc(lines, func(l line) bool { return l.Player == player })
		})
		if err != nil {
			return err
		}
	}
	return err
}

// Export gives the text of a player's lines, by channel.
func (c *Chat) Export(ctx context.Context, player string) (any, error) { return c.linesOf(ctx, player) }

// linesOf reads every chat, which is to say those of the last day. That needs no
// index, which would have to be kept right on every line.
func (c *Chat) linesOf(ctx context.Context, player string) (map[string][]string, error) {
	channels, err := c.expiry.All(ctx)
	if err != nil {
		return nil, err
	}
	written := map[string][]string{}
	for batch := range slices.Chunk(store.NamesOf(channels), searchBatch) {
		chats, err := store.GetByID[[]line](ctx, c.store, key, batch...)
		if err != nil {
			return nil, err
		}
		for channel, lines := range chats {
			for _, l := range *cmp.Or(lines, new([]line)) {
				if l.Player == player {
					written[channel] = append(written[channel], l.Text)
				}
			}
		}
	}
	return written, nil
}
