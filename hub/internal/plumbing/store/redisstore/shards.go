package redisstore

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// followEvery is how often a Cluster's layout is read. The library would wait a minute,
// however many calls failed meanwhile.
const followEvery = time.Second

// shards has a subscriber for each master with a watched channel, so that a silent master holds
// up no other. Only a Cluster has several. It is safe for concurrent use.
type shards struct {
	client   redis.UniversalClient
	dialect  *dialect
	runner   *background.Runner
	watchers store.Watchers

	mu       sync.RWMutex
	byMaster map[*redis.Client]*subscriber
	// placed has the subscriber by which each watched channel is heard, or nil while it has none.
	placed map[string]*subscriber
}

func startShards(runner *background.Runner, client redis.UniversalClient, d *dialect) *shards {
	s := &shards{client: client, dialect: d, runner: runner, byMaster: map[*redis.Client]*subscriber{}, placed: map[string]*subscriber{}}
	if isCluster(client) {
		runner.Go(func() {
			for pause(runner.Context(), followEvery) {
				s.follow()
			}
		})
	}
	return s
}

// pause reports false if ctx ends first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// hears reports whether this node is known to be among a channel's subscribers on a master.
func (s *shards) hears(master *redis.Client, channel string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.byMaster[master] != nil && s.byMaster[master].hears(channel)
}

// channelOn makes up a channel that a master has, as sharded ones lie where their names do.
func (s *shards) channelOn(ctx context.Context, master *redis.Client) (channel string) {
	for range clusterSlots {
		channel = logKey("probe/" + rand.Text())
		if found, err := masterOf(ctx, s.client, channel); found == master || err != nil {
			break
		}
	}
	return channel
}

// place has a channel heard on its master, or nowhere if nobody watches it.
func (s *shards) place(channel string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.move(channel) && s.placed[channel] != nil {
		s.placed[channel].want(channel, true) // its answer is a new watcher's blank notice
	}
}

// move reports whether a channel was in the wrong place. It is called under mu.
func (s *shards) move(channel string) bool {
	from, to := s.placed[channel], (*subscriber)(nil)
	if !s.watchers.Has(channel) {
		delete(s.placed, channel)
	} else {
		// The layout is in memory. A master that has failed has no subscriber.
		if master, err := masterOf(s.runner.Context(), s.client, channel); err == nil {
			if s.byMaster[master] == nil {
				s.byMaster[master] = startSubscriber(s, master)
			}
			to = s.byMaster[master]
		}
		s.placed[channel] = to
	}
	if from != to && from != nil {
		from.want(channel, false)
	}
	if from != to && to != nil {
		to.want(channel, true)
	}
	return from != to
}

// follow moves channels to their present masters, and retires the subscribers of former ones.
func (s *shards) follow() {
	masters, err := mastersOf(s.runner.Context(), s.client)
	s.mu.Lock()
	defer s.mu.Unlock()
	for master, former := range s.byMaster {
		if err == nil && !slices.Contains(masters, master) {
			former.retire()
			delete(s.byMaster, master)
		}
	}
	for channel := range s.placed {
		s.move(channel)
	}
}

func (s *shards) deaf() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, each := range s.byMaster {
		if each.deaf.Load() {
			return true
		}
	}
	return false
}
