package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// The library would print its retries to standard error; failures that matter
// reach the caller.
func init() { logging.Disable() }

// errBadURL stands for the parsers' errors, which can quote the password.
var errBadURL = errors.New("the Redis URL is not valid: write it as redis://[USER:PASSWORD@]HOST:PORT[/DB], or rediss:// for TLS, " +
	"with special characters of the password %-escaped; add ?master_name=NAME for Sentinel, and addr=HOST:PORT for each further Sentinel or Cluster node")

// target is a Redis URL without the one option that the library does not know.
type target struct {
	url    string
	caFile string
	// replicated is for the confirmer.
	replicated *atomic.Bool
}

// connect makes the client that a URL calls for: Sentinel's if it names a
// master, Cluster's if it has further addresses or its server is in a cluster.
func connect(ctx context.Context, text string, replicated *atomic.Bool) (redis.UniversalClient, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Opaque != "" || u.Fragment != "" {
		return nil, errBadURL
	}
	query := u.Query()
	for _, option := range []string{"read_only", "replica_only", "route_by_latency", "route_randomly"} {
		if query.Has(option) {
			return nil, fmt.Errorf("the Redis URL cannot have %s: a replica may not have the last moves", option)
		}
	}
	caFile := query.Get("ca_file")
	query.Del("ca_file")
	// The library's buffers, of 32 and 128 KiB, add up to megabytes in a full pool.
	for _, buffer := range []string{"read", "write", "pipeline_read", "pipeline_write"} {
		if option := buffer + "_buffer_size"; !query.Has(option) {
			query.Set(option, "8192")
		}
	}
	u.RawQuery = query.Encode()
	switch to := (target{u.String(), caFile, replicated}); {
	case query.Has("master_name"):
		return to.sentinel()
	case query.Has("addr"):
		return to.cluster()
	default:
		return to.server(ctx)
	}
}

func (t target) server(ctx context.Context) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(t.url)
	if err != nil {
		return nil, errBadURL
	}
	if options.Dialer, err = t.dialer(options.TLSConfig); err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled, options.Protocol = true, cmp.Or(options.Protocol, resp2)
	client := quickened(redis.NewClient(options))
	// A server that is down, or that denies INFO, fails the next call too.
	switch info := client.Info(ctx, "server").Val(); {
	case strings.Contains(info, "_mode:cluster"):
		client.Close()
		return t.cluster()
	case strings.Contains(info, "_mode:sentinel"):
		client.Close()
		return nil, errors.New("the Redis URL leads to a Sentinel: add ?master_name=NAME")
	}
	confirmed(client, t.replicated)
	return client, nil
}

func (t target) sentinel() (redis.UniversalClient, error) {
	options, err := redis.ParseFailoverURL(t.url)
	if err != nil {
		return nil, errBadURL
	}
	if options.Password == "" { // the Sentinels' serves the master too
		options.Username, options.Password = options.SentinelUsername, options.SentinelPassword
	}
	if options.Dialer, err = t.dialer(options.TLSConfig); err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled, options.Protocol = true, cmp.Or(options.Protocol, resp2)
	client := quickened(redis.NewFailoverClient(options))
	confirmed(client, t.replicated).followSentinels()
	return client, nil
}

func (t target) cluster() (redis.UniversalClient, error) {
	options, err := redis.ParseClusterURL(t.url)
	if err != nil {
		return nil, errBadURL
	}
	if options.Dialer, err = t.dialer(options.TLSConfig); err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled, options.Protocol = true, cmp.Or(options.Protocol, resp2)
	return newCluster(options, t.replicated), nil
}

// resp2 spares every reply the library's look for pushed messages, of which the store wants none.
const resp2 = 2
