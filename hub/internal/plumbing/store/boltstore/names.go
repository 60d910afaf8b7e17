package boltstore

import (
	"bytes"
	"cmp"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const scanBatch = 1000

var bucketOf = map[store.Kind][]byte{store.Log: logBucket, store.Value: valueBucket, store.Set: scoreBucket}

// Scan reads each batch in a transaction of its own, since a write can have to wait for all that are open.
func (s *boltStore) Scan(ctx context.Context, kind store.Kind, prefix string, visit func([]string) error) error {
	for from := []byte(prefix); ; {
		var names []string
		err := s.view(func(tx *bolt.Tx) error {
			cursor := tx.Bucket(bucketOf[kind]).Cursor()
			for key, _ := cursor.Seek(from); key != nil && bytes.HasPrefix(key, []byte(prefix)) && len(names) < scanBatch; key, _ = cursor.Seek(from) {
				if bytes.Compare(key, from) < 0 {
					panic("keys are out of order") // view reports it as damage
				}
				name, _, _ := bytes.Cut(key, []byte{0})
				names = append(names, string(name))
				from = append(bytes.Clone(name), 1) // past every key with this name's prefix
			}
			return nil
		})
		if err != nil || len(names) == 0 {
			return err
		}
		if err := cmp.Or(visit(names), ctx.Err()); err != nil {
			return err
		}
	}
}
