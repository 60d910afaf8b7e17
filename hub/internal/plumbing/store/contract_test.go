package store_test

import (
	"errors"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestFileStore(t *testing.T) {
	storetest.Contract(t, storetest.File(t, t.TempDir()))
}

func TestDamagedRecordIsNoticed(t *testing.T) {
	record := store.Entry{Head: store.Head{}.After([]byte("a")), Data: []byte("b")}.Record()
	for _, damaged := range [][]byte{record, record[:3]} {
		if _, err := store.Unseal(store.Head{}, [][]byte{damaged}); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("%q: got %v", damaged, err)
		}
	}
}
