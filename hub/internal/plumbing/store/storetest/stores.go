package storetest

import (
	"encoding/binary"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// File opens a file store in a directory until the test ends.
func File(t testing.TB, dir string) store.Store {
	t.Helper()
	s, err := boltstore.Open(dir, slog.Default())
	return closeAtEnd(t, s, err)
}

// Redis opens a Redis store until the test ends.
func Redis(t testing.TB, url string) store.Store {
	t.Helper()
	s, err := redisstore.Open(t.Context(), url)
	return closeAtEnd(t, s, err)
}

func closeAtEnd(t testing.TB, s store.Store, err error) store.Store {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Commits counts those that the file in a directory has had, by the transaction ids in its two meta pages.
func Commits(t testing.TB, dir string) int {
	t.Helper()
	const idAt = 64
	file, err := os.Open(filepath.Join(dir, boltstore.FileName))
	testkit.Must(t, err)
	defer file.Close()
	pages := make([]byte, 2*os.Getpagesize())
	_, err = io.ReadFull(file, pages)
	testkit.Must(t, err)
	return int(max(binary.NativeEndian.Uint64(pages[idAt:]), binary.NativeEndian.Uint64(pages[len(pages)/2+idAt:])))
}
