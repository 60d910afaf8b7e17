package redisstore

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// followEvery is how often a Cluster's layout is read. The library would wait a minute,
// however many calls failed meanwhile.
const followEvery = time.Second

// shard is one master's own queue and subscription, so that a silent master holds up no other.
type shard struct {
	appends    *store.Batcher[appendCall]
	subscriber *subscriber
	retire     context.CancelFunc
}

// shards has a shard for each master, of which only a Cluster has several. It is safe for
// concurrent use.
type shards struct {
	client   redis.UniversalClient
	dialect  *dialect
	commit   func([]appendCall, []error)
	watchers store.Watchers

	ctx     context.Context // ends at stop
	stop    context.CancelFunc
	running sync.WaitGroup

	mu       sync.RWMutex
	byMaster map[*redis.Client]*shard
	// placed has the shard on which each watched channel is heard, or nil while it has none.
	placed map[string]*shard
}

func startShards(ctx context.Context, client redis.UniversalClient, d *dialect, commit func([]appendCall, []error)) *shards {
	s := &shards{client: client, dialect: d, commit: commit, byMaster: map[*redis.Client]*shard{}, placed: map[string]*shard{}}
	s.ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	if isCluster(client) {
		s.running.Go(func() {
			for pause(s.ctx, followEvery) {
				s.follow()
			}
		})
	}
	return s
}

// wait returns, after stop, once nothing runs.
func (s *shards) wait() {
	s.mu.Lock() // a shard that is being opened is counted by then
	clear(s.byMaster)
	s.mu.Unlock()
	s.running.Wait()
}

// pause reports false if ctx ends first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// of gives the shard that has a key.
func (s *shards) of(ctx context.Context, key string) (*shard, error) {
	master, err := masterOf(ctx, s.client, key)
	if err != nil {
		return nil, err
	}
	s.mu.RLock()
	found := s.byMaster[master]
	s.mu.RUnlock()
	if found != nil {
		return found, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open(master)
}

// open is called under mu.
func (s *shards) open(master *redis.Client) (*shard, error) {
	if s.ctx.Err() != nil {
		return nil, store.ErrClosed
	}
	if s.byMaster[master] == nil {
		ctx, retire := context.WithCancel(s.ctx)
		opened := &shard{store.NewBatcher(s.commit), newSubscriber(s, master), retire}
		s.byMaster[master] = opened
		s.running.Go(func() {
			opened.subscriber.run(ctx)
			pause(s.ctx, callTimeout) // for the appends that were queued before it retired
			opened.appends.Close()
		})
	}
	return s.byMaster[master], nil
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
		s.placed[channel].subscriber.want(channel, true) // its answer is a new watcher's blank notice
	}
}

// move reports whether a channel was in the wrong place. It is called under mu.
func (s *shards) move(channel string) bool {
	from, to := s.placed[channel], (*shard)(nil)
	if !s.watchers.Has(channel) {
		delete(s.placed, channel)
	} else {
		// The layout is in memory. A master that has failed has no shard.
		if master, err := masterOf(s.ctx, s.client, channel); err == nil {
			to, _ = s.open(master)
		}
		s.placed[channel] = to
	}
	if from != to && from != nil {
		from.subscriber.want(channel, false)
	}
	if from != to && to != nil {
		to.subscriber.want(channel, true)
	}
	return from != to
}

// follow moves channels to their present masters, and retires the shards of former ones.
func (s *shards) follow() {
	masters, err := mastersOf(s.ctx, s.client)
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
		if each.subscriber.deaf.Load() {
			return true
		}
	}
	return false
}
