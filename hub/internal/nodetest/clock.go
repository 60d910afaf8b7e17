package nodetest

import (
	"context"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/store"
)

// clockedStore tells the test's time, since nodes follow their store's clock.
type clockedStore struct {
	store.Store
	clock clockwork.Clock
}

func (s clockedStore) Now(context.Context) (time.Time, error) { return s.clock.Now(), nil }
