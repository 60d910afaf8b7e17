package redisstore

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

// dialect is one of Redis's two kinds of pub/sub.
type dialect struct {
	// These are commands. count is the PUBSUB subcommand that counts a channel's subscribers.
	publish, subscribe, unsubscribe, count string
	join, leave                            func(*redis.PubSub, context.Context, ...string) error
	// together is how many channels one command may name.
	together int
}

var (
	// A Cluster copies classic messages to all its servers, and sharded ones only to a master's replicas.
	classic = &dialect{"publish", "subscribe", "unsubscribe", "numsub", (*redis.PubSub).Subscribe, (*redis.PubSub).Unsubscribe, 1000}
	sharded = &dialect{"spublish", "ssubscribe", "sunsubscribe", "shardnumsub", (*redis.PubSub).SSubscribe, (*redis.PubSub).SUnsubscribe, 1}
)

// dialectOf is sharded on a Cluster that has that, as Redis does from 7.0. Elsewhere classic costs the same.
func dialectOf(ctx context.Context, client redis.UniversalClient) (*dialect, error) {
	if !isCluster(client) {
		return classic, nil
	}
	switch err := client.SPublish(ctx, formatKey, "").Err(); {
	case isUnknownCommand(err):
		return classic, nil
	case redis.IsPermissionError(err): // checkRights names it
		return sharded, nil
	default:
		return sharded, err
	}
}

// change has a connection join channels, or leave them.
func (d *dialect) change(ctx context.Context, pubsub *redis.PubSub, join bool, channels ...string) error {
	send := d.leave
	if join {
		send = d.join
	}
	for some := range slices.Chunk(channels, d.together) {
		if err := send(pubsub, ctx, some...); err != nil {
			return err
		}
	}
	return nil
}
