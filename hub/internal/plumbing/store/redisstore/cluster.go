package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	clusterSlots = 16384

	// tryTimeout is how long a call waits for one of a Cluster's masters, before it
	// looks again which that is.
	tryTimeout = time.Second
	// layoutTimeout is how long one node has to tell the layout, before the next is asked.
	layoutTimeout = 500 * time.Millisecond
)

// errOnlySlots has the library ask CLUSTER SLOTS. CLUSTER SHARDS also names masters without
// slots, such as one that died and was replaced, and every visit to the masters would fail on it.
var errOnlySlots = errors.New("CLUSTER SHARDS is not used")

func isCluster(client redis.UniversalClient) bool {
	_, is := client.(*redis.ClusterClient)
	return is
}

// masterOf is the client of the server that has a key.
func masterOf(ctx context.Context, client redis.UniversalClient, key string) (*redis.Client, error) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, key)
	}
	return client.(*redis.Client), nil
}

// mastersOf first reads a Cluster's layout again.
func mastersOf(ctx context.Context, client redis.UniversalClient) (masters []*redis.Client, err error) {
	cluster, ok := client.(*redis.ClusterClient)
	if !ok {
		return []*redis.Client{client.(*redis.Client)}, nil
	}
	var mu sync.Mutex
	err = cluster.ForEachMaster(ctx, func(_ context.Context, master *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		masters = append(masters, master)
		return nil
	})
	return masters, err
}

// newCluster makes a client that does not wait long for a node that has gone silent.
func newCluster(options *redis.ClusterOptions, replicated *atomic.Bool) *redis.ClusterClient {
	cluster := redis.NewClusterClient(options)
	cluster.AddHook(hook(tryUntilDeadline))
	layoutKnown := new(atomic.Bool)
	cluster.OnNewNode(func(node *redis.Client) {
		quickened(node).AddHook(askLayoutBriefly(node, layoutKnown))
		confirmed(node, replicated)
	})
	return cluster
}

// oneTry leaves a caller without a deadline alone: an export may be waiting for a long answer.
func oneTry(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, hurried := ctx.Deadline(); !hurried {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, tryTimeout)
}

// tryUntilDeadline repeats an unanswered call, which is safe for every write.
func tryUntilDeadline(ctx context.Context, commands []redis.Cmder, call func(context.Context) error) error {
	for {
		try, cancel := oneTry(ctx)
		err := call(try)
		cancel()
		if failure, ok := errors.AsType[net.Error](err); !ok || !failure.Timeout() || try == ctx || ctx.Err() != nil {
			return err
		}
		for _, command := range commands {
			command.SetErr(nil)
		}
	}
}

// layoutHook limits one node's time to tell the layout, except the first time, which a slow handshake
// may need. A call's time can end while the library still dials again, so it keeps why the last dial failed.
type layoutHook struct {
	hook
	dialErr atomic.Pointer[error]
}

func askLayoutBriefly(node *redis.Client, known *atomic.Bool) *layoutHook {
	h := &layoutHook{}
	h.hook = func(ctx context.Context, commands []redis.Cmder, call func(context.Context) error) error {
		if commands[0].Name() != "cluster" {
			return call(ctx)
		} else if commands[0].Args()[1] == "shards" {
			// The library reports this error if the next fails too, so it must be the real one.
			commands[0].SetErr(cmp.Or(node.Do(ctx, "cluster", "slots").Err(), errOnlySlots))
			return commands[0].Err()
		}
		if known.Load() {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, layoutTimeout)
			defer cancel()
		}
		err := call(ctx)
		known.CompareAndSwap(false, err == nil)
		if cause := h.dialErr.Load(); errors.Is(err, context.DeadlineExceeded) && cause != nil && *cause != nil {
			return fmt.Errorf("%w: %w", err, *cause)
		}
		return err
	}
	return h
}

func (h *layoutHook) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := next(ctx, network, addr)
		h.dialErr.Store(&err)
		return conn, err
	}
}

// hook is a redis.Hook that treats commands and pipelines alike.
type hook func(ctx context.Context, commands []redis.Cmder, call func(context.Context) error) error

func (hook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h hook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		return h(ctx, []redis.Cmder{command}, func(ctx context.Context) error { return next(ctx, command) })
	}
}

func (h hook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		return h(ctx, commands, func(ctx context.Context) error { return next(ctx, commands) })
	}
}
