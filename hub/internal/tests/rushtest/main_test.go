package rushtest

import (
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func metered(config *node.Config) { config.NoRateLimits = false }

// counted is a node whose writes can be counted.
type counted struct {
	*nodetest.Node
	store *partstest.Store
}

func startCounted(t *testing.T, w *nodetest.World, adjust ...func(*node.Config)) (c counted) {
	c.Node = w.Start(append(adjust, func(config *node.Config) {
		c.store = partstest.Faulty(t, config.Store, w.Clock)
		config.Store = c.store
	})...)
	return c
}

// writes gives a function that counts those to names with a prefix since it was last called.
func (c counted) writes(prefix string) func() int {
	since := c.store.Writes(prefix)
	return func() int { return len(strings.Fields(since())) }
}

func atOnce(count int, do func(i int)) {
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() { do(i) })
	}
	all.Wait()
}

func atMost(t *testing.T, what string, got, limit int) {
	t.Helper()
	if t.Logf("%s: %d", what, got); got > limit {
		t.Errorf("%s: got %d, want at most %d", what, got, limit)
	}
}
