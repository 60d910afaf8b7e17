package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/migration"
	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
)

// startTimeout bounds each part of the start that does not grow with the store.
const startTimeout = 10 * time.Second

func (c Config) openStore(ctx context.Context) (store.Store, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	switch {
	case (c.DataDir == "") == (c.RedisURL == ""):
		return nil, errors.New("give either a data directory or a Redis URL")
	case c.RedisURL != "":
		return redisstore.Open(ctx, c.RedisURL)
	}
	return boltstore.Open(c.DataDir, c.log())
}

// checkStore refuses a store that is not fit to be served.
func (c Config) checkStore(ctx context.Context, s store.Store) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	err := cmp.Or(redisstore.CheckRights(ctx, s), backup.CheckWhole(ctx, s))
	if err != nil || c.ThrowawayRedis {
		return err
	}
	err = redisstore.CheckDurable(ctx, s)
	if errors.Is(err, redisstore.ErrForgetful) {
		return fmt.Errorf("%w. If nothing in it matters, give --throwaway-redis", err)
	}
	return err
}

func (c Config) migrate(ctx context.Context, s store.Store) error {
	if c.RedisURL != "" {
		return migration.Shared(ctx, s, c.log())
	}
	return migration.Alone(ctx, s, c.log(), func() error { return boltstore.Copy(s) })
}
