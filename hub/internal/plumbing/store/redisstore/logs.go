package redisstore

import (
	"context"
	_ "embed" // for the scripts
	"errors"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

//go:embed append.lua
var appendSource string

var appendScript = redis.NewScript(appendSource)

const putBatch = 1000

type appendCall struct {
	keys []string
	args []any
}

func (s *redisStore) Append(ctx context.Context, log string, at store.Head, data []byte) error {
	expected := at.Hash[:]
	if at.Len == 0 {
		expected = nil
	}
	record := store.Entry{Head: at.After(data), Data: data}.Record()
	key := logKey(log)
	to, err := s.shards.of(ctx, key)
	if err != nil {
		return err
	}
	return to.appends.Do(ctx, appendCall{[]string{key}, []any{expected, at.Len, record}})
}

// commit sends one master's waiting appends as one pipeline.
func (s *redisStore) commit(calls []appendCall, results []error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipeline := s.client.Pipeline()
	replies := make([]*redis.Cmd, len(calls))
	for i, call := range calls {
		replies[i] = appendScript.EvalSha(ctx, pipeline, call.keys, call.args...)
	}
	_, _ = pipeline.Exec(ctx) // each reply holds its own error
	for i, reply := range replies {
		// A pipeline does not load a missing script by itself.
		if err := reply.Err(); errors.Is(err, redis.ErrNoScript) || redis.HasErrorPrefix(err, "NOSCRIPT") {
			reply = appendScript.Run(ctx, s.client, calls[i].keys, calls[i].args...)
		}
		results[i] = conflictUnless(reply)
	}
}

func (s *redisStore) Read(ctx context.Context, log string, from store.Head) ([]store.Entry, error) {
	texts, err := s.client.LRange(ctx, logKey(log), int64(max(from.Len-1, 0)), -1).Result()
	if err != nil {
		return nil, err
	}
	records := make([][]byte, len(texts))
	for i, text := range texts {
		records[i] = []byte(text)
	}
	return store.Unseal(from, records)
}

func (s *redisStore) PutLog(ctx context.Context, log string, entries [][]byte) error {
	pipeline := s.client.Pipeline()
	pipeline.Unlink(ctx, logKey(log))
	for some := range slices.Chunk(store.Seal(entries), putBatch) {
		records := make([]any, len(some))
		for i, record := range some {
			records[i] = record
		}
		pipeline.RPush(ctx, logKey(log), records...)
	}
	_, err := pipeline.Exec(ctx)
	return err
}

func (s *redisStore) DeleteLog(ctx context.Context, log string) error {
	return s.client.Unlink(ctx, logKey(log)).Err()
}
