package boltstore

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// sampleFile is the bytes of a store with some logs, after a last change.
func sampleFile(t *testing.T, last func(*bolt.Tx) error) []byte {
	dir := t.TempDir()
	s, err := Open(dir, slog.Default())
	testkit.Must(t, err)
	for i := range 20 {
		testkit.Must(t, s.Append(t.Context(), fmt.Sprint("log", i), store.Head{}, bytes.Repeat([]byte("x"), 1000)))
	}
	testkit.Must(t, s.Close())
	db, err := bolt.Open(filepath.Join(dir, FileName), 0, nil)
	testkit.Must(t, err)
	testkit.Must(t, errors.Join(db.Update(last), db.Close()))
	data, err := os.ReadFile(filepath.Join(dir, FileName))
	testkit.Must(t, err)
	return data
}

func noChange(*bolt.Tx) error { return nil }

func directoryWith(t *testing.T, data []byte) string {
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, FileName), data, 0o600))
	return dir
}

func TestUnusableFileIsRefusedAndUntouched(t *testing.T) {
	sound, page := sampleFile(t, noChange), os.Getpagesize()
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"newer": {sampleFile(t, func(tx *bolt.Tx) error {
			return errors.Join(tx.Bucket(metaBucket).Put(formatMarker, fmt.Append(nil, store.Format+1)), tx.DeleteBucket(logBucket))
		}), "run a newer canfield"},
		"another program's": {sampleFile(t, func(tx *bolt.Tx) error { return tx.DeleteBucket(metaBucket) }), `no "meta" bucket`},
		"a line of text":    {[]byte("hello\n"), "damaged"},
		"no header":         {slices.Concat(make([]byte, 2*page), sound[2*page:]), "damaged"},
		"only the header":   {slices.Concat(sound[:2*page], make([]byte, len(sound)-2*page)), "damaged"},
		"cut short":         {sound[:4*page], "cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := directoryWith(t, c.data)
			_, err := Open(dir, slog.Default())
			testkit.WantError(t, err, c.want)
			if after, _ := os.ReadFile(filepath.Join(dir, FileName)); !bytes.Equal(after, c.data) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestDamageWhileOpenIsAnErrorAndNoPanic(t *testing.T) {
	sound, page := sampleFile(t, noChange), os.Getpagesize()
	dir := directoryWith(t, sound)
	s := mustOpen(t, dir)
	file, err := os.OpenFile(filepath.Join(dir, FileName), os.O_WRONLY, 0)
	testkit.Must(t, err)
	_, err = file.WriteAt(bytes.Repeat([]byte{0xa5}, len(sound)-2*page), int64(2*page))
	testkit.Must(t, errors.Join(err, file.Close()))
	_, unread := s.Read(t.Context(), "log7", store.Head{})
	testkit.WantError(t, unread, "damaged")
	testkit.WantError(t, s.PutLog(t.Context(), "log7", nil), "damaged")
}

func TestFileInUseIsRefused(t *testing.T) {
	dir := t.TempDir()
	s, err := Open(dir, slog.Default())
	testkit.Must(t, err)
	defer s.Close()
	_, err = Open(dir, slog.Default())
	testkit.WantError(t, err, "in use by another process")
}
