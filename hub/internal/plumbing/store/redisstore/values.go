package redisstore

import (
	"context"
	_ "embed" // for the scripts
	"errors"

	"github.com/redis/go-redis/v9"
)

//go:embed swap.lua
var swapSource string

var swapScript = redis.NewScript(swapSource)

func (s *redisStore) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	// MGET would refuse keys in different slots of a cluster.
	replies := make([]*redis.Cmd, len(keys))
	for i, key := range keys {
		replies[i] = redis.NewCmd(ctx, "get", valueKey(key))
	}
	s.sendAll(ctx, replies)
	values := make([][]byte, len(keys))
	for i, reply := range replies {
		switch value, err := reply.Text(); {
		case err == nil:
			values[i] = []byte(value)
		case !errors.Is(err, redis.Nil):
			return nil, err
		}
	}
	return values, nil
}

func (s *redisStore) Swap(ctx context.Context, key string, old, value []byte) error {
	return conflictUnless(swapScript.Run(ctx, s.client, []string{valueKey(key)}, old, value))
}

func (s *redisStore) Delete(ctx context.Context, key string) error {
	return s.client.Del(ctx, valueKey(key)).Err()
}
