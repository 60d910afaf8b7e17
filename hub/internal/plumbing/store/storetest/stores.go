package storetest

import (
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
)

// File opens a file store in a directory until the test ends.
func File(t testing.TB, dir string) store.Store {
	t.Helper()
	s, err := boltstore.Open(dir)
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
