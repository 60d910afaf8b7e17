package redisstore

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// ErrForgetful means that a Redis is set up so that it can forget what it was given.
var ErrForgetful = errors.New("this Redis can forget players and games")

// CheckDurable gives ErrForgetful, with the commands that mend it, if a master of a store's
// Redis evicts keys or has its only copy in memory. Another store passes.
func CheckDurable(ctx context.Context, s store.Store) error {
	onRedis, ok := s.(*redisStore)
	if !ok {
		return nil
	}
	masters, err := mastersOf(ctx, onRedis.client)
	var faults []string
	for i := 0; i < len(masters) && err == nil; i++ {
		state := masters[i].Info(ctx)
		faults, err = append(faults, faultsOf(info(state.Val()), addrOf(ctx, masters[i]))...), state.Err()
	}
	if err != nil {
		return fmt.Errorf("cannot use Redis: %w", err)
	} else if len(faults) == 0 {
		return nil
	}
	slices.Sort(faults)
	return fmt.Errorf("%w.\n%s\nPut the same in its configuration, or a restart undoes it", ErrForgetful, strings.Join(faults, "\n"))
}

func faultsOf(state info, addr string) (faults []string) {
	note := func(fault, setting string) {
		host, port, _ := net.SplitHostPort(addr)
		faults = append(faults, fmt.Sprintf("%s %s. Run:\n  redis-cli -h %s -p %s CONFIG SET %s", addr, fault, host, port, setting))
	}
	if state.text("aof_enabled") == "0" && state.number("connected_slaves") == 0 {
		note("has neither an append-only file nor a replica", "appendonly yes")
	}
	// No key expires, so the volatile policies evict none.
	if strings.HasPrefix(state.text("maxmemory_policy"), "allkeys") {
		note("evicts keys when it is full", "maxmemory-policy noeviction")
	}
	return faults
}

// addrOf dials a master that Sentinels name, as its client does not tell where that is.
func addrOf(ctx context.Context, master *redis.Client) string {
	options := master.Options()
	if _, _, err := net.SplitHostPort(options.Addr); err == nil {
		return options.Addr
	}
	conn, err := options.Dialer(ctx, "tcp", "")
	if err != nil {
		return "HOST:PORT"
	}
	defer conn.Close()
	return conn.RemoteAddr().String()
}
