package boltstore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var secret = []byte("Rumpelstiltskin")

// forget leaves the secret in many freed pages.
func forget(t *testing.T, s store.Store) {
	long := bytes.Repeat(secret, 20_000)
	testkit.Must(t, errors.Join(
		s.Swap(t.Context(), "short", nil, secret), s.Swap(t.Context(), "long", nil, long),
		s.Delete(t.Context(), "short"), s.Swap(t.Context(), "long", long, []byte("other")),
	))
}

func TestDeletedBytesLeaveTheFile(t *testing.T) {
	for name, then := range map[string]func(t *testing.T, s store.Store, dir string) (scrubbed string){
		"within a day": func(_ *testing.T, _ store.Store, dir string) string {
			time.Sleep(24 * time.Hour)
			return dir
		},
		"at a stop": func(t *testing.T, s store.Store, dir string) string {
			testkit.Must(t, s.Close())
			return dir
		},
		"after a crash": func(t *testing.T, _ store.Store, dir string) string {
			dir = directoryWith(t, fileIn(t, dir))
			mustOpen(t, dir)
			return dir
		},
		"from a commit that a crash cut off": func(t *testing.T, _ store.Store, dir string) string {
			dir = directoryWith(t, append(fileIn(t, dir), secret...))
			mustOpen(t, dir)
			return dir
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				dir := t.TempDir()
				s := newWriter(t, dir)
				synctest.Wait()
				forget(t, s)
				whole := content(t, s)
				testkit.Want(t, "copies before", bytes.Contains(fileIn(t, dir), secret), true)
				dir = then(t, s, dir)
				synctest.Wait()
				testkit.Want(t, "copies after", bytes.Count(fileIn(t, dir), secret), 0)
				testkit.Want(t, "the file is refused", refused(t, fileIn(t, dir), whole), false)
			})
		})
	}
}

func TestScrubbingDisturbsNoReadAndNoWrite(t *testing.T) {
	dir := t.TempDir()
	w := newWriter(t, dir)
	ctx, stop := context.WithCancel(t.Context())
	var others errgroup.Group
	for _, work := range []func() error{
		w.Store.(*boltStore).scrub,
		func() error { return backup.Export(t.Context(), w, io.Discard) },
	} {
		others.Go(func() (err error) {
			for err == nil && ctx.Err() == nil {
				err = work()
			}
			return err
		})
	}
	w.write(t, 300)
	stop()
	testkit.Must(t, errors.Join(others.Wait(), w.Close()))
	s := mustOpen(t, dir)
	for i, head := range w.heads {
		entries, err := s.Read(t.Context(), fmt.Sprint("name", i), store.Head{})
		testkit.Must(t, err)
		testkit.Want(t, "a log's head", entries[len(entries)-1].Head, head)
	}
}
