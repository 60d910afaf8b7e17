package nodetest

import (
	"context"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// clockedStore tells the test's time, since nodes follow their store's clock.
type clockedStore struct {
	store.Store
	clock clockwork.Clock
}

func (s clockedStore) Now(context.Context) (time.Time, error) { return s.clock.Now(), nil }

// RealTime has a node go by the real clock, as a browser does.
func RealTime(config *node.Config) {
	config.Clock, config.Store = clockwork.NewRealClock(), config.Store.(clockedStore).Store
}
