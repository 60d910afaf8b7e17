package redisstore

import (
	"errors"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// The library would print its retries to standard error; failures that matter
// reach the caller.
func init() { logging.Disable() }

func connect(url string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The parser's error can quote the URL, password and all.
		return nil, errors.New("the Redis URL is not valid: write it as redis://[USER:PASSWORD@]HOST:PORT[/DB], or rediss:// for TLS")
	}
	options.ContextTimeoutEnabled = true
	return redis.NewClient(options), nil
}
