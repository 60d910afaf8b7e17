package boltstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const lockWait = 2 * time.Second

var buckets = [][]byte{metaBucket, logBucket, valueBucket, scoreBucket, orderBucket}

// openFile opens a file for writing only once reading has shown it to be sound
// and of a known format.
func openFile(path string) (db *bolt.DB, err error) {
	if info, missing := os.Stat(path); missing == nil && info.Size() > 0 {
		err = guard(func() error { return inspect(path) })
	}
	if err == nil {
		err = guard(func() (err error) {
			db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType})
			return explainWrite(err)
		})
	}
	switch {
	case slices.ContainsFunc(lockedErrors, func(locked error) bool { return errors.Is(err, locked) }):
		return nil, fmt.Errorf("%s is in use by another process: stop that one, or give another --data directory", path)
	case errors.Is(err, store.ErrDamaged):
		return nil, fmt.Errorf("%s: %w; move the file away and import a backup", path, err)
	case err != nil:
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	if err := update(db, prepare); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func inspect(path string) error {
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: lockWait, ReadOnly: true})
	if errors.Is(err, bolterrors.ErrTimeout) || errors.As(err, new(*fs.PathError)) || errors.As(err, new(syscall.Errno)) {
		return err
	} else if err != nil {
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	defer db.Close()
	return db.View(func(tx *bolt.Tx) error {
		if info, err := os.Stat(path); err == nil && info.Size() < tx.Size() {
			return fmt.Errorf("%w: the file is cut short, at %d of %d bytes", store.ErrDamaged, info.Size(), tx.Size())
		}
		return checkBuckets(tx)
	})
}

func checkBuckets(tx *bolt.Tx) error {
	if first, _ := tx.Cursor().First(); first == nil {
		return nil // made, and never prepared
	}
	if tx.Bucket(metaBucket) != nil {
		if _, err := formatOf(tx); err != nil {
			return err
		}
	}
	for _, name := range buckets {
		if tx.Bucket(name) == nil {
			return fmt.Errorf("%w: the file has no %q bucket", store.ErrDamaged, name)
		}
	}
	return nil
}

func prepare(tx *bolt.Tx) error {
	if tx.Bucket(metaBucket) != nil {
		return nil
	}
	for _, name := range buckets {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return markFormat(tx)
}

func markFormat(tx *bolt.Tx) error {
	return tx.Bucket(metaBucket).Put(formatMarker, fmt.Append(nil, store.Format))
}

func formatOf(tx *bolt.Tx) (int, error) {
	return store.ParseFormat(string(tx.Bucket(metaBucket).Get(formatMarker)))
}

func update(db *bolt.DB, change write) error {
	if err := guard(func() error { return db.Update(change) }); err != nil {
		return fmt.Errorf("cannot write to %s: %w", db.Path(), explainWrite(err))
	}
	return nil
}

// explainWrite goes by the text, since the library does not wrap every cause.
func explainWrite(err error) error {
	for _, full := range fullErrors {
		if err != nil && strings.Contains(err.Error(), full.Error()) {
			return fmt.Errorf("the disk is full, or a quota is used up: %w", err)
		}
	}
	return err
}

// guard turns into an error the panic or the memory fault with which the
// library meets a damaged page.
func guard(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", store.ErrDamaged, cause)
		}
	}()
	return use()
}
