package redisstore

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// The library's own check never waits for its answer. So a subscriber sends itself
	// a probe this often, the way that every notice goes.
	probeEvery = time.Second
	// A connection is given up after so many lost probes in a row: if it is silent, and
	// if it has other messages, behind which the probes may be waiting.
	lostWhileSilent, lostWhileBusy = 2, 10

	reconnectAfter = 100 * time.Millisecond
)

// subscriber keeps a connection to one master subscribed to the channels that are wanted.
type subscriber struct {
	shards *shards
	master *redis.Client
	retire context.CancelFunc
	// deaf is set from the giving up of a connection whose probe the master took, until one is heard.
	deaf atomic.Bool

	mu sync.Mutex
	// wanted says of each channel whether the master has confirmed it, on the present connection.
	wanted  map[string]bool
	changes map[string]bool // of what is wanted, that the connection has yet to be told
	changed chan struct{}
}

func startSubscriber(shards *shards, master *redis.Client) *subscriber {
	ctx, retire := context.WithCancel(shards.runner.Context())
	s := &subscriber{shards: shards, master: master, retire: retire, wanted: map[string]bool{}, changes: map[string]bool{}, changed: make(chan struct{}, 1)}
	shards.runner.Go(func() { s.run(ctx) })
	return s
}

// want never waits for the master.
func (s *subscriber) want(channel string, wanted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wanted[channel] = false
	if !wanted {
		delete(s.wanted, channel)
	}
	s.change(channel, wanted)
}

// change is called under mu.
func (s *subscriber) change(channel string, wanted bool) {
	s.changes[channel] = wanted
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// hears reports whether this node is known to be among a channel's subscribers.
func (s *subscriber) hears(channel string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.wanted[channel]
}

// startOver takes every channel as unheard, until a new connection is told of it.
func (s *subscriber) startOver() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.changes)
	for channel := range s.wanted {
		s.wanted[channel], s.changes[channel] = false, true
	}
}

// run makes one connection after another, until ctx ends.
func (s *subscriber) run(ctx context.Context) {
	var ending sync.WaitGroup
	defer ending.Wait()
	for again := true; again; again = pause(ctx, reconnectAfter) {
		c := &subscription{subscriber: s, pubsub: s.master.Subscribe(ctx), probe: s.shards.channelOn(ctx, s.master)}
		ctx, end := context.WithCancel(ctx)
		if c.sendChanges(ctx, c.probe) == nil {
			ending.Go(func() {
				defer end()
				c.receive(ctx)
			})
			c.keep(ctx)
		}
		end()
		s.startOver()
		ending.Go(func() { _ = c.pubsub.Close() }) // which can wait for the library's own reconnecting
	}
}

// subscription is one connection of a subscriber.
type subscription struct {
	*subscriber
	pubsub               *redis.PubSub
	probe                string
	heardProbe, heardAny atomic.Bool
}

func (c *subscription) sendChanges(ctx context.Context, more ...string) error {
	channels := map[bool][]string{true: more}
	c.mu.Lock()
	for channel, wanted := range c.changes {
		channels[wanted] = append(channels[wanted], channel)
	}
	clear(c.changes)
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, lostWhileSilent*probeEvery)
	defer cancel()
	if err := c.shards.dialect.change(ctx, c.pubsub, true, channels[true]...); err != nil {
		return err
	}
	return c.shards.dialect.change(ctx, c.pubsub, false, channels[false]...)
}

// keep returns once the connection is of no more use.
func (c *subscription) keep(ctx context.Context) {
	ticker := time.NewTicker(probeEvery)
	defer ticker.Stop()
	for lost, taken := -1, false; ; {
		select {
		case <-ctx.Done():
			return
		case <-c.changed:
			if c.sendChanges(ctx) != nil {
				return
			}
		case <-ticker.C:
			lost++
			if c.heardProbe.Swap(false) {
				lost = 0
			}
			if busy := c.heardAny.Swap(false); lost >= lostWhileBusy || (lost >= lostWhileSilent && !busy) {
				c.deaf.Store(taken)
				return
			}
			taken = c.sendProbe(ctx) == nil
		}
	}
}

func (c *subscription) sendProbe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeEvery)
	defer cancel()
	return c.master.Do(ctx, c.shards.dialect.publish, c.probe, "").Err()
}

func (c *subscription) receive(ctx context.Context) {
	for {
		received, err := c.pubsub.Receive(ctx)
		if redis.IsPermissionError(err) {
			c.deaf.Store(true)
			pause(ctx, probeEvery)
		}
		switch m := received.(type) {
		case nil:
			return
		case *redis.Subscription:
			c.confirm(ctx, m.Channel, m.Kind == c.shards.dialect.subscribe)
		case *redis.Message:
			c.heardAny.Store(true)
			if m.Channel == c.probe {
				c.heardProbe.Store(true)
				c.deaf.Store(false)
			}
			c.shards.watchers.Notify(m.Channel, parseNotice(m.Payload))
		}
	}
}

// confirm takes the master's word on a channel. It ends a subscription by itself when the channel's slot moves away.
func (c *subscription) confirm(ctx context.Context, channel string, subscribed bool) {
	c.mu.Lock()
	heard, wanted := c.wanted[channel]
	if wanted && ctx.Err() == nil {
		c.wanted[channel] = subscribed
		if heard && !subscribed {
			c.change(channel, true)
		}
	}
	c.mu.Unlock()
	if subscribed {
		c.shards.watchers.Notify(channel, store.Notice{})
	}
}
