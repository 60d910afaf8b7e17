package redisstore

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const scanBatch = 1000

func (s *redisStore) Names(ctx context.Context) (store.Names, error) {
	keys, err := s.keys(ctx)
	named := func(key func(string) string) (names []string) {
		before, after, _ := strings.Cut(key("\x00"), "\x00")
		for _, k := range keys {
			if name, ok := strings.CutPrefix(k, before); ok {
				names = append(names, strings.TrimSuffix(name, after))
			}
		}
		slices.Sort(names)
		return slices.Compact(names) // a scan can give a key twice
	}
	return store.Names{Logs: named(logKey), Values: named(valueKey), Sets: named(setKey)}, err
}

func (s *redisStore) keys(ctx context.Context) (keys []string, err error) {
	var mu sync.Mutex
	scan := func(ctx context.Context, master *redis.Client) error {
		found := master.Scan(ctx, 0, keyPrefix+"*", scanBatch).Iterator()
		some := slices.Collect(found.Vals(ctx))
		mu.Lock()
		defer mu.Unlock()
		keys = append(keys, some...)
		return found.Err()
	}
	err = eachMaster(ctx, s.client, scan)
	return keys, err
}
