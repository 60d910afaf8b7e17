package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

func entryKey(log string, index int) []byte {
	return binary.BigEndian.AppendUint32(prefix(log), uint32(index))
}

func (s *boltStore) Append(ctx context.Context, log string, at store.Head, data []byte) error {
	entry := store.Entry{Head: at.After(data), Data: data}
	key, record := entryKey(log, at.Len), entry.Record()
	err := s.writes.Do(ctx, func(tx *bolt.Tx) error {
		logs := tx.Bucket(logBucket)
		switch there := logs.Get(key); {
		case bytes.Equal(there, record):
			return errUnchanged
		case there != nil, at.Len > 0 && !bytes.HasPrefix(logs.Get(entryKey(log, at.Len-1)), at.Hash[:]):
			return store.ErrConflict
		}
		return logs.Put(key, record)
	})
	if err == nil {
		s.watchers.Notify(log, store.Notice{Entry: entry})
	}
	return err
}

func (s *boltStore) Read(_ context.Context, log string, from store.Head) ([]store.Entry, error) {
	var records [][]byte
	err := s.view(func(tx *bolt.Tx) error {
		cursor, within := tx.Bucket(logBucket).Cursor(), prefix(log)
		for key, record := cursor.Seek(entryKey(log, max(from.Len-1, 0))); bytes.HasPrefix(key, within); key, record = cursor.Next() {
			records = append(records, bytes.Clone(record))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return store.Unseal(from, records)
}

func (s *boltStore) PutLog(ctx context.Context, log string, entries [][]byte) error {
	records := store.Seal(entries)
	return s.writes.Do(ctx, func(tx *bolt.Tx) (err error) {
		logs := tx.Bucket(logBucket)
		for i := 0; i < len(records) && err == nil; i++ {
			err = logs.Put(entryKey(log, i), records[i])
		}
		for i := len(records); logs.Get(entryKey(log, i)) != nil && err == nil; i++ {
			err = logs.Delete(entryKey(log, i))
		}
		return err
	})
}

func (s *boltStore) DeleteLog(ctx context.Context, log string) error { return s.PutLog(ctx, log, nil) }

func (s *boltStore) Watch(log string, notify func(store.Notice)) func() {
	stop := s.watchers.Add(log, notify)
	notify(store.Notice{})
	return stop
}

func (*boltStore) Deaf() bool { return false }

func (s *boltStore) Publish(_ context.Context, log, note string) error {
	s.watchers.Notify(log, store.Notice{Note: note})
	return nil
}
