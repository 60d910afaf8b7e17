// Package boltstore is the embedded store: one file that serves one process.
// A write is synced to disk before it returns.
package boltstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/datadir"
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
type write func(*change) error

// errUnchanged is the success of a write that had nothing to do. A batch of those is not synced.
var errUnchanged = errors.New("nothing was changed")

type boltStore struct {
	db       *bolt.DB
	file     *os.File // the library's own
	pageSize int
	log      *slog.Logger
	writes   *store.Batcher[write]
	watchers store.Watchers
	reading  sync.RWMutex // held by each read, for awaitReaders

	opened moment
	room   headroom // belongs to the one who commits

	closing       chan struct{}
	stopScrubbing func()
}

// Open opens or makes the store in a directory. log is told of work that nobody waits for.
func Open(dir string, log *slog.Logger) (store.Store, error) {
	if err := datadir.Make(dir); err != nil {
		return nil, fmt.Errorf("cannot make the data directory: %w", err)
	}
	s := &boltStore{log: log, closing: make(chan struct{})}
	if err := s.openFile(filepath.Join(dir, FileName)); err != nil {
		return nil, err
	}
	s.writes = store.NewBatcher(s.commit)
	var scrubbing sync.WaitGroup
	scrubbing.Go(s.keepScrubbing)
	s.stopScrubbing = sync.OnceFunc(func() {
		close(s.closing)
		scrubbing.Wait()
	})
	return s, nil
}

func (s *boltStore) view(read func(*bolt.Tx) error) error {
	s.reading.RLock()
	defer s.reading.RUnlock()
	return guard(func() error { return s.db.View(read) })
}

func (s *boltStore) commit(writes []write, results []error) {
	err := s.update(func(tx *change) error {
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

func (s *boltStore) Mark(context.Context) (mark string, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		mark = markOf(tx)
		return nil
	})
	return mark, err
}

func markOf(tx *bolt.Tx) string { return string(tx.Bucket(metaBucket).Get(formatMarker)) }

func (s *boltStore) SwapMark(ctx context.Context, old, mark string) error {
	if mark != old {
		s.renewCopy()
	}
	return s.swap(ctx, metaBucket, formatMarker, []byte(old), []byte(mark))
}

func (s *boltStore) Close() error {
	s.writes.Close()
	s.stopScrubbing()
	return s.db.Close()
}

// prefix begins every key of a log or a set.
func prefix(name string) []byte { return append([]byte(name), 0) }
