package boltstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/datadir"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// CopyName is the file as it was before its last migration.
	CopyName = FileName + ".before-migration"
	// copyStay has the copy gone within a day, since it holds the players who are erased meanwhile.
	copyStay = 24*time.Hour - scrubEvery
)

func (s *boltStore) copyPath() string { return filepath.Join(filepath.Dir(s.file.Name()), CopyName) }

// Copy saves a file store beside itself, whole or not at all. Nothing may write to it meanwhile.
func Copy(file store.Store) error {
	s := file.(*boltStore)
	path := s.copyPath()
	err := s.view(func(tx *bolt.Tx) error { return writeWhole(path, io.NewSectionReader(s.file, 0, tx.Size())) })
	if err != nil {
		return fmt.Errorf("cannot copy %s before migrating it, which takes as much room again; nothing was changed: %w", FileName, explainWrite(err))
	}
	s.log.Info("copied the store; the copy is deleted after a day", "copy", path)
	return nil
}

func writeWhole(path string, from io.Reader) error {
	part := path + ".part"
	_ = os.Remove(part) // a kill leaves it behind
	to, err := datadir.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(part)
	_, err = io.Copy(to, from)
	if err := errors.Join(err, to.Sync(), to.Close()); err != nil {
		return err
	}
	if err := os.Rename(part, path); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // which not every system can
		_ = dir.Close()
	}
	return nil
}

// renewCopy has the copy's day count from the last change of the mark, and so from the migration's end.
func (s *boltStore) renewCopy() { _ = os.Chtimes(s.copyPath(), time.Time{}, time.Now()) }

// expireCopy spares the copy while the migration is unfinished, as nobody is erased then.
func (s *boltStore) expireCopy() error {
	mark, err := s.Mark(context.Background())
	if mark != strconv.Itoa(store.Format) {
		return err
	}
	if info, missing := os.Stat(s.copyPath()); missing != nil || time.Since(info.ModTime()).Abs() < copyStay {
		return nil
	}
	s.log.Info("deleting the copy from before the migration", "copy", s.copyPath())
	return os.Remove(s.copyPath())
}
