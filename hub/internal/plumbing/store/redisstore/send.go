package redisstore

import (
	"context"
	"errors"
	"sync"

	"github.com/redis/go-redis/v9"
)

// send sends commands of one key each to their master as one pipeline, and leaves each its own
// answer. A Cluster's own pipeline would part them from the WAIT that confirms them. What a
// Cluster's master did not answer is left to the library, which follows a key to where it has gone.
func (s *redisStore) send(ctx context.Context, master *redis.Client, commands []*redis.Cmd) {
	if len(commands) == 0 {
		return
	}
	pipeline := master.Pipeline()
	for _, command := range commands {
		_ = pipeline.Process(ctx, command) // which only queues it
	}
	if !isCluster(s.client) {
		_, _ = pipeline.Exec(ctx)
		return
	}
	try, cancel := oneTry(ctx)
	defer cancel()
	_, _ = pipeline.Exec(try)
	var following sync.WaitGroup
	for _, command := range commands {
		if !isAnswered(command) && !isNoScript(command.Err()) {
			command.SetErr(nil)
			following.Go(func() { _ = s.client.Process(ctx, command) })
		}
	}
	following.Wait()
}

func isNoScript(err error) bool {
	return errors.Is(err, redis.ErrNoScript) || redis.HasErrorPrefix(err, "NOSCRIPT")
}
