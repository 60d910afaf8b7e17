package store_test

import (
	"errors"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/store"
	"github.com/canfield-race/canfield/hub/internal/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestFileStore(t *testing.T) {
	storetest.Contract(t, storetest.File(t, t.TempDir()))
}

func TestRedisStore(t *testing.T) {
	storetest.Contract(t, storetest.Redis(t, testkit.StartRedis(t).URL()))
}

func TestFileInUseIsRefused(t *testing.T) {
	dir := t.TempDir()
	storetest.File(t, dir)
	if _, err := boltstore.Open(dir); err == nil || !strings.Contains(err.Error(), "in use by another process") {
		t.Errorf("got %v", err)
	}
}

func TestRedisErrorsKeepThePassword(t *testing.T) {
	for _, url := range []string{"redis://u:hunter2@127.0.0.1:x", "redis://u:hunter2@" + testkit.FreeAddr(t)} {
		if _, err := redisstore.Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestDamagedRecordIsNoticed(t *testing.T) {
	record := store.Entry{Head: store.Head{}.After([]byte("a")), Data: []byte("b")}.Record()
	for _, damaged := range [][]byte{record, record[:3]} {
		if _, err := store.Unseal(store.Head{}, [][]byte{damaged}); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("%q: got %v", damaged, err)
		}
	}
}
