// Package redisstore is the store on Redis, which any number of nodes share.
package redisstore

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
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
	client redis.UniversalClient
	shards *shards
	format int
	marked atomic.Bool // as of the newest format
	// replicated is set once a master has been seen with a replica.
	replicated *atomic.Bool
}

// Open connects to Redis. Its errors never hold the URL's password.
func Open(ctx context.Context, url string) (store.Store, error) {
	replicated := new(atomic.Bool)
	client, err := connect(ctx, url, replicated)
	if err != nil {
		return nil, err
	}
	format, err := prepare(ctx, client)
	if err != nil {
		return nil, errors.Join(err, client.Close())
	}
	pubsub, err := dialectOf(ctx, client)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use Redis: %w", err), client.Close())
	}
	s := &redisStore{client: client, format: format, replicated: replicated}
	s.marked.Store(format == store.Format)
	s.shards = startShards(ctx, client, pubsub, s.commit)
	return s, nil
}

func prepare(ctx context.Context, client redis.UniversalClient) (format int, err error) {
	mark, err := client.Get(ctx, formatKey).Result()
	if errors.Is(err, redis.Nil) {
		mark, err = fmt.Sprint(store.Format), client.SetNX(ctx, formatKey, store.Format, 0).Err()
	}
	if isReply(err) && !redis.IsAuthError(err) { // a script words a denial in its own way
		if denied := checkRights(ctx, client); errors.Is(denied, errRights) {
			return 0, denied
		}
	}
	if err != nil {
		return 0, fmt.Errorf("cannot use Redis: %w", err)
	}
	return store.ParseFormat(mark)
}

func (s *redisStore) Format() int { return s.format }

// markFormat comes before a write that a program of format 1 would misread.
func (s *redisStore) markFormat(ctx context.Context) error {
	if s.marked.Load() {
		return nil
	}
	err := conflictUnless(swapScript.Run(ctx, s.client, []string{formatKey}, s.format, store.Format))
	s.marked.Store(err == nil)
	return err
}

// Now asks the master of one key, since each of a Cluster's has its own clock.
func (s *redisStore) Now(ctx context.Context) (time.Time, error) {
	master, err := masterOf(ctx, s.client, formatKey)
	if err != nil {
		return time.Time{}, err
	}
	return master.Time(ctx).Result()
}

func (s *redisStore) Close() error {
	s.shards.stop()
	err := s.client.Close() // which ends the calls that still wait
	s.shards.wait()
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
