package redisstore

import (
	"context"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// Risks names the settings by which a store's Redis can forget what it was
// given, as far as one of its servers will tell. Another store has none.
func Risks(ctx context.Context, s store.Store) (risks []string) {
	onRedis, ok := s.(*redisStore)
	if !ok {
		return nil
	}
	info := onRedis.client.Info(ctx).Val()
	if strings.Contains(info, "aof_enabled:0") {
		risks = append(risks, "appendonly is off")
	}
	// No key expires, so the volatile policies evict none.
	if strings.Contains(info, "maxmemory_policy:allkeys") {
		risks = append(risks, "its maxmemory-policy evicts keys: set noeviction")
	}
	return risks
}
