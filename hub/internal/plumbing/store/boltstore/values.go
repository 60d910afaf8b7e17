package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

func (s *boltStore) Get(_ context.Context, keys ...string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	return values, s.view(func(tx *bolt.Tx) error {
		for i, key := range keys {
			values[i] = bytes.Clone(tx.Bucket(valueBucket).Get([]byte(key)))
		}
		return nil
	})
}

func (s *boltStore) Swap(ctx context.Context, key string, old, value []byte) error {
	return s.swap(ctx, valueBucket, []byte(key), old, value)
}

func (s *boltStore) swap(ctx context.Context, bucket, key, old, value []byte) error {
	return s.write(ctx, func(tx *change) error {
		switch there := tx.Bucket(bucket).Get(key); {
		case bytes.Equal(there, value):
		case !bytes.Equal(there, old):
			return store.ErrConflict
		case value == nil:
			tx.remove(bucket, key)
		default:
			tx.put(bucket, key, value)
		}
		return nil
	})
}

func (s *boltStore) Delete(ctx context.Context, key string) error {
	return s.write(ctx, func(tx *change) error {
		tx.remove(valueBucket, []byte(key))
		return nil
	})
}
