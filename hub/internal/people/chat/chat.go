// Package chat keeps the last lines that were written in each channel, such as a
// room. They are in no log, so they never hold up a move, and can be forgotten
// while the race is kept.
package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/cache"
	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

const (
	// stay is how long a channel's lines are kept after the last.
	stay        = 24 * time.Hour
	maxLines    = 50
	maxLength   = 200
	maxKeyBytes = 40
)

// key names a channel's value, and the notices that it has changed.
func key(channel string) string { return "chat/" + channel }

// line is a line as stored. Its ID is its time, made to rise strictly.
type line struct {
	ID     int64  `json:"id"`
	Player string `json:"player"`
	Text   string `json:"text"`
	visibility.Voice
	Game int64  `json:"game,omitempty"`
	Key  string `json:"key,omitempty"`
}

// Line is what someone says.
type Line struct {
	Player, Typed string
	// Key, unless it is "", makes the line safe to send again.
	Key string
	// Voice decides whom it reaches.
	visibility.Voice
	// Game orders the games that share a channel. No aside reaches an earlier one.
	Game int64
}

// Chat is safe for concurrent use.
type Chat struct {
	store    store.Store
	runner   *background.Runner
	accounts *account.Accounts
	// expiry has each channel with lines, by when they go.
	expiry   schedule.Schedule
	channels *cache.Cache[*channel]
	saying   *background.Batches[string, line]
}

// New makes a node's Chat.
func New(s store.Store, runner *background.Runner, sweeper *schedule.Sweeper, accounts *account.Accounts) *Chat {
	c := &Chat{store: s, runner: runner, accounts: accounts, expiry: schedule.Schedule{Store: s, Name: "chats", Stay: stay}}
	c.channels = cache.New(runner, c.openChannel)
	c.saying = background.NewBatches(runner, maxLines/2, c.add)
	sweeper.Add(c.expiry, c.forget)
	return c
}

// Say adds a line to a channel. Every node, this one too, sends the line when its notice comes.
func (c *Chat) Say(ctx context.Context, channel string, said Line) error {
	text, err := plaintext.Clean("refusal.chat", said.Typed, maxLength)
	if err != nil {
		return err
	}
	if len(said.Key) > maxKeyBytes {
		return refusal.ForPrograms(refusal.BadRequest, "a chat message's key can have at most %d bytes", maxKeyBytes)
	}
	return c.saying.Do(ctx, channel, line{Player: said.Player, Text: text, Voice: said.Voice, Game: said.Game, Key: said.Key})
}

// add stores the lines that have waited for a channel, in one write.
func (c *Chat) add(ctx context.Context, channel string, said []line) error {
	ctx, cancel := c.runner.Bound(ctx)
	defer cancel()
	if err := c.expiry.Add(ctx, channel, c.runner.In(stay)); err != nil {
		return err
	}
	err := c.update(ctx, channel, func(lines []line) []line {
		for _, next := range said {
			if next.Key != "" && slices.ContainsFunc(lines, func(l line) bool { return l.Player == next.Player && l.Key == next.Key }) {
				continue
			}
			next.ID = c.runner.Now()
			if len(lines) > 0 {
				next.ID = max(next.ID, lines[len(lines)-1].ID+1)
			}
			lines = append(lines, next)
		}
		return lines[max(len(lines)-maxLines, 0):]
	})
	if err == nil && len(said) > 1 { // in a rush, these are sent before more can push them out
		held := c.channels.Hold(ctx, channel)
		defer held.Release()
		held.Refresh(ctx)
	}
	return err
}

func (c *Chat) update(ctx context.Context, channel string, change func([]line) []line) error {
	_, err := store.UpdateJSON(ctx, c.store, key(channel), func(stored *[]line) (*[]line, error) {
		if lines := change(*cmp.Or(stored, new([]line))); len(lines) > 0 {
			return &lines, nil
		}
		return nil, nil
	})
	if err != nil {
		return err
	}
	return c.store.Publish(ctx, key(channel), "changed")
}

// Delete removes a channel's lines at once.
func (c *Chat) Delete(ctx context.Context, channel string) error {
	return c.update(ctx, channel, func([]line) []line { return nil })
}

// forget spares a channel that has been written to just now.
func (c *Chat) forget(ctx context.Context, channel string) (again int64, err error) {
	err = c.update(ctx, channel, func(lines []line) []line {
		again = schedule.Done
		if len(lines) == 0 || c.runner.Apart(lines[len(lines)-1].ID) >= stay {
			return nil
		}
		again = lines[len(lines)-1].ID + stay.Milliseconds()
		return lines
	})
	if errors.Is(err, store.ErrDamaged) {
		return schedule.Done, c.store.Delete(ctx, key(channel))
	}
	return again, err
}
