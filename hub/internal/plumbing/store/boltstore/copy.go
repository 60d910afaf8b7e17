package boltstore

import (
	"context"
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
	_ = os.Remove(path + ".part") // a kill leaves it behind
	part, err := datadir.OpenFile(path+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return datadir.Replace(path, part, func(to io.Writer) error {
		_, err := io.Copy(to, from)
		return err
	})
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
