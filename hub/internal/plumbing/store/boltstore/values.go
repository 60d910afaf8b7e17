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
	return s.writes.Do(ctx, func(tx *change) error {
		switch there := tx.Bucket(bucket).Get(key); {
		case bytes.Equal(there, value):
			return errUnchanged
		case !bytes.Equal(there, old):
			return store.ErrConflict
		case value == nil:
			return tx.remove(bucket, key)
		}
		return tx.put(bucket, key, value)
	})
}

func (s *boltStore) Delete(ctx context.Context, key string) error {
	return s.writes.Do(ctx, func(tx *change) error {
		if tx.Bucket(valueBucket).Get([]byte(key)) == nil {
			return errUnchanged
		}
		return tx.remove(valueBucket, []byte(key))
	})
}
