package redisstore

import (
	"context"
	"errors"
	"sync"

	"github.com/redis/go-redis/v9"
)

// sendAll sends commands of one key each, as one pipeline to each master, and leaves each its own
// answer. A Cluster's own pipeline would part them from the WAIT that confirms them.
func (s *redisStore) sendAll(ctx context.Context, commands []*redis.Cmd) {
	if len(commands) == 0 {
		return
	} else if !isCluster(s.client) {
		sendTo(ctx, s.client, commands)
		return
	}
	byMaster := map[*redis.Client][]*redis.Cmd{}
	for _, command := range commands {
		if master, err := masterOf(ctx, s.client, keyOf(command)); err != nil {
			command.SetErr(err)
		} else {
			byMaster[master] = append(byMaster[master], command)
		}
	}
	var sending sync.WaitGroup
	for master, its := range byMaster {
		if len(byMaster) == 1 {
			s.sendOrFollow(ctx, master, its)
		} else {
			sending.Go(func() { s.sendOrFollow(ctx, master, its) })
		}
	}
	sending.Wait()
}

// sendOrFollow leaves what a master did not answer to the library, which follows a key to where it has gone.
func (s *redisStore) sendOrFollow(ctx context.Context, master *redis.Client, commands []*redis.Cmd) {
	try, cancel := oneTry(ctx)
	defer cancel()
	sendTo(try, master, commands)
	var following sync.WaitGroup
	for _, command := range commands {
		if !isAnswered(command) && !isNoScript(command.Err()) {
			command.SetErr(nil)
			following.Go(func() { _ = s.client.Process(ctx, command) })
		}
	}
	following.Wait()
}

func sendTo(ctx context.Context, server redis.UniversalClient, commands []*redis.Cmd) {
	pipeline := server.Pipeline()
	for _, command := range commands {
		_ = pipeline.Process(ctx, command) // which only queues it
	}
	_, _ = pipeline.Exec(ctx)
}

func isNoScript(err error) bool {
	return errors.Is(err, redis.ErrNoScript) || redis.HasErrorPrefix(err, "NOSCRIPT")
}
