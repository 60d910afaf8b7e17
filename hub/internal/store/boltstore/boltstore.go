// Package boltstore is the embedded store: one file that serves one process.
// A write is synced to disk before it returns.
package boltstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/canfield-race/canfield/hub/internal/store"
)

// FileName is the store's file inside its directory.
const FileName = "canfield.db"

const lockWait = 2 * time.Second

var (
	metaBucket   = []byte("meta")
	logBucket    = []byte("logs")   // name, 0, index: record
	valueBucket  = []byte("values") // key: value
	scoreBucket  = []byte("scores") // set, 0, member: score
	orderBucket  = []byte("order")  // set, 0, score, member: nothing
	formatMarker = []byte("format")
)

// write changes the file. It returns store.ErrConflict only before it has
// changed anything; any other error fails its whole batch.
type write func(*bolt.Tx) error

type boltStore struct {
	db       *bolt.DB
	writes   *store.Batcher[write]
	watchers store.Watchers
}

// Open opens or makes the store in a directory.
func Open(dir string) (store.Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data directory: %w", err)
	}
	path := filepath.Join(dir, FileName)
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%s is in use by another process: stop that one, or give another --data directory", path)
	} else if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	if err := db.Update(prepare); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	s := &boltStore{db: db}
	s.writes = store.NewBatcher(s.commit)
	return s, nil
}

func prepare(tx *bolt.Tx) error {
	if meta := tx.Bucket(metaBucket); meta != nil {
		return store.CheckFormat(string(meta.Get(formatMarker)))
	}
	for _, name := range [][]byte{metaBucket, logBucket, valueBucket, scoreBucket, orderBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatMarker, fmt.Append(nil, store.Format))
}

func (s *boltStore) commit(writes []write, results []error) {
	err := s.db.Update(func(tx *bolt.Tx) error {
		for i, w := range writes {
			if results[i] = w(tx); results[i] != nil && !errors.Is(results[i], store.ErrConflict) {
				return results[i]
			}
		}
		return nil
	})
	if err != nil {
		for i := range results {
			results[i] = err
		}
	}
}

func (s *boltStore) Now(context.Context) (time.Time, error) { return time.Now(), nil }

func (s *boltStore) Close() error {
	s.writes.Close()
	return s.db.Close()
}

// prefix begins every key of a log or a set.
func prefix(name string) []byte { return append([]byte(name), 0) }
