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

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// FileName is the store's file inside its directory.
const FileName = "canfield.db"

var (
	metaBucket   = []byte("meta")
	logBucket    = []byte("logs")   // name, 0, index: record; a pack has its last entry's index
	valueBucket  = []byte("values") // key: value
	scoreBucket  = []byte("scores") // set, 0, member: score
	orderBucket  = []byte("order")  // set, 0, score, member: nothing
	formatMarker = []byte("format")
)

// write changes the file. It returns store.ErrConflict or errUnchanged only before it
// has changed anything; any other error fails its whole batch.
type write func(*bolt.Tx) error

// errUnchanged is the success of a write that had nothing to do. A batch of those is not synced.
var errUnchanged = errors.New("nothing was changed")

type boltStore struct {
	db       *bolt.DB
	format   int
	writes   *store.Batcher[write]
	watchers store.Watchers
}

// Open opens or makes the store in a directory.
func Open(dir string) (store.Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data directory: %w", err)
	}
	db, err := openFile(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	s := &boltStore{db: db}
	if err := s.view(func(tx *bolt.Tx) (err error) { s.format, err = formatOf(tx); return err }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.writes = store.NewBatcher(s.commit)
	return s, nil
}

func (s *boltStore) view(read func(*bolt.Tx) error) error {
	return guard(func() error { return s.db.View(read) })
}

func (s *boltStore) commit(writes []write, results []error) {
	err := update(s.db, func(tx *bolt.Tx) error {
		outcome := errUnchanged
		for i, w := range writes {
			switch err := w(tx); {
			case err == nil:
				outcome = nil
			case errors.Is(err, store.ErrConflict):
				results[i] = err
			case !errors.Is(err, errUnchanged):
				return err
			}
		}
		return outcome
	})
	if err != nil && !errors.Is(err, errUnchanged) {
		for i := range results {
			results[i] = err
		}
	}
}

func (s *boltStore) Now(context.Context) (time.Time, error) { return time.Now(), nil }

func (s *boltStore) Format() int { return s.format }

func (s *boltStore) Close() error {
	s.writes.Close()
	return s.db.Close()
}

// prefix begins every key of a log or a set.
func prefix(name string) []byte { return append([]byte(name), 0) }
