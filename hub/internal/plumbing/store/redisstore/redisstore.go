// Package redisstore is the store on Redis, which any number of nodes share.
package redisstore

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	formatKey = "canfield:format"
	keyPrefix = "canfield:v1:"

	// callTimeout bounds the calls that have no caller's context.
	callTimeout = 3 * time.Second
)

func logKey(name string) string   { return keyPrefix + "log:{" + name + "}" }
func valueKey(name string) string { return keyPrefix + "value:{" + name + "}" }
func setKey(name string) string   { return keyPrefix + "set:{" + name + "}" }

type redisStore struct {
	client  redis.UniversalClient
	appends *store.Batcher[appendCall]

	watchers    store.Watchers
	subscribing sync.Mutex // keeps subscribes and unsubscribes in order
	pubsub      *redis.PubSub
	listening   sync.WaitGroup
}

// Open connects to Redis. Its errors never hold the URL's password.
func Open(ctx context.Context, url string) (store.Store, error) {
	client, err := connect(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := prepare(ctx, client); err != nil {
		return nil, errors.Join(err, client.Close())
	}
	s := &redisStore{client: client, pubsub: client.Subscribe(ctx)}
	s.appends = store.NewBatcher(s.commit)
	messages := s.pubsub.ChannelWithSubscriptions(redis.WithChannelSize(noticeQueue))
	s.listening.Go(func() { s.listen(messages) })
	return s, nil
}

func prepare(ctx context.Context, client redis.UniversalClient) error {
	mark, err := client.Get(ctx, formatKey).Result()
	if errors.Is(err, redis.Nil) {
		mark, err = fmt.Sprint(store.Format), client.SetNX(ctx, formatKey, store.Format, 0).Err()
	}
	if err != nil {
		return fmt.Errorf("cannot use Redis: %w", err)
	}
	return store.CheckFormat(mark)
}

func (s *redisStore) Now(ctx context.Context) (time.Time, error) { return s.client.Time(ctx).Result() }

func (s *redisStore) Close() error {
	s.appends.Close()
	err := errors.Join(s.pubsub.Close(), s.client.Close())
	s.listening.Wait()
	return err
}

// conflictUnless reads a compare-and-set script's reply.
func conflictUnless(reply *redis.Cmd) error {
	stored, err := reply.Bool()
	if err == nil && !stored {
		return store.ErrConflict
	}
	return err
}
