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

//go:embed pack.lua
var packSource string

var appendScript, packScript = redis.NewScript(appendSource), redis.NewScript(packSource)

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
	entry, key := store.Entry{Head: at.After(data), Data: data}, logKey(log)
	to, err := s.shards.of(ctx, key)
	if err != nil {
		return err
	}
	pubsub := s.shards.dialect
	err = to.appends.Do(ctx, appendCall{[]string{key}, []any{expected, at.Len, entry.Record(), pubsub.publish, pubsub.count, to.subscriber.hears(key)}})
	if err == nil {
		s.shards.watchers.Notify(key, store.Notice{Entry: entry})
	}
	return err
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
	read := func(index int) ([]store.Entry, error) {
		records, err := s.records(ctx, log, index)
		if err != nil {
			return nil, err
		}
		return store.Unseal(from, records)
	}
	entries, err := read(max(from.Len-1, 0))
	if errors.Is(err, store.ErrDiverged) { // or else a pack has moved its records up
		return read(0)
	}
	return entries, err
}

func (s *redisStore) records(ctx context.Context, log string, from int) ([][]byte, error) {
	texts, err := s.client.LRange(ctx, logKey(log), int64(from), -1).Result()
	records := make([][]byte, len(texts))
	for i, text := range texts {
		records[i] = []byte(text)
	}
	return records, err
}

func (s *redisStore) PackLog(ctx context.Context, log string) error {
	records, err := s.records(ctx, log, 0)
	if err != nil {
		return err
	}
	pack, _, err := store.Pack(records)
	if pack == nil {
		return err
	}
	if err := s.markFormat(ctx); err != nil {
		return err
	}
	return conflictUnless(packScript.Run(ctx, s.client, []string{logKey(log)}, pack))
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
