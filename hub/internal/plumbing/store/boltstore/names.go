package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

func (s *boltStore) Names(context.Context) (names store.Names, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		names = store.Names{Logs: namesIn(tx, logBucket), Values: namesIn(tx, valueBucket), Sets: namesIn(tx, scoreBucket)}
		return nil
	})
	return names, err
}

func namesIn(tx *bolt.Tx, bucket []byte) (names []string) {
	cursor := tx.Bucket(bucket).Cursor()
	for key, _ := cursor.First(); key != nil; {
		name, _, _ := bytes.Cut(key, []byte{0})
		names = append(names, string(name))
		after := append(bytes.Clone(name), 1) // past every key with this name's prefix
		if key, _ = cursor.Seek(after); key != nil && bytes.Compare(key, after) < 0 {
			panic("keys are out of order") // view reports it as damage
		}
	}
	return names
}
