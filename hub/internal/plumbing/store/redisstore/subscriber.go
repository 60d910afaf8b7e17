package redisstore

import (
	"context"
	"crypto/rand"
	"maps"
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
	master   *redis.Client
	watchers *store.Watchers
	probe    string
	// deaf is set from the giving up of a connection whose probe the master took, until one is heard.
	deaf atomic.Bool

	mu      sync.Mutex
	wanted  map[string]bool
	changes map[string]bool // of wanted, that the connection has yet to be told
	changed chan struct{}
}

func newSubscriber(master *redis.Client, watchers *store.Watchers) *subscriber {
	return &subscriber{
		master: master, watchers: watchers, probe: logKey("probe/" + rand.Text()),
		wanted: map[string]bool{}, changes: map[string]bool{}, changed: make(chan struct{}, 1),
	}
}

// want never waits for the master.
func (s *subscriber) want(channel string, wanted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wanted[channel], s.changes[channel] = true, wanted; !wanted {
		delete(s.wanted, channel)
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// run makes one connection after another, until ctx ends.
func (s *subscriber) run(ctx context.Context) {
	var ending sync.WaitGroup
	defer ending.Wait()
	for again := true; again; again = pause(ctx, reconnectAfter) {
		s.mu.Lock()
		s.changes = maps.Clone(s.wanted)
		s.changes[s.probe] = true
		s.mu.Unlock()

		c := &subscription{subscriber: s, pubsub: s.master.Subscribe(ctx)}
		ctx, end := context.WithCancel(ctx)
		if c.sendChanges(ctx) == nil {
			ending.Go(func() {
				defer end()
				c.receive(ctx)
			})
			c.keep(ctx)
		}
		end()
		ending.Go(func() { _ = c.pubsub.Close() }) // which can wait for the library's own reconnecting
	}
}

// subscription is one connection of a subscriber.
type subscription struct {
	*subscriber
	pubsub               *redis.PubSub
	heardProbe, heardAny atomic.Bool
}

func (c *subscription) sendChanges(ctx context.Context) (err error) {
	channels := map[bool][]string{}
	c.mu.Lock()
	for channel, wanted := range c.changes {
		channels[wanted] = append(channels[wanted], channel)
	}
	clear(c.changes)
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, lostWhileSilent*probeEvery)
	defer cancel()
	if len(channels[true]) > 0 {
		err = c.pubsub.Subscribe(ctx, channels[true]...)
	}
	if len(channels[false]) > 0 && err == nil {
		err = c.pubsub.Unsubscribe(ctx, channels[false]...)
	}
	return err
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
			if lost++; c.heardProbe.Swap(false) {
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
	return c.master.Publish(ctx, c.probe, "").Err()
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
			if m.Kind == "subscribe" {
				c.watchers.Notify(m.Channel, store.Notice{})
			}
		case *redis.Message:
			if c.heardAny.Store(true); m.Channel == c.probe {
				c.heardProbe.Store(true)
				c.deaf.Store(false)
			}
			c.watchers.Notify(m.Channel, parseNotice(m.Payload))
		}
	}
}
