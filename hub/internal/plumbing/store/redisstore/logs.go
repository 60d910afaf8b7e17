package redisstore

import (
	"context"
	_ "embed" // for the scripts
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

//go:embed append.lua
var appendSource string

//go:embed pack.lua
var packSource string

//go:embed put.lua
var putSource string

var appendScript, packScript, putScript = redis.NewScript(appendSource), redis.NewScript(packSource), redis.NewScript(putSource)

// toBeAnnounced is append.lua's answer for a record of which other nodes have yet to be told.
const toBeAnnounced = int64(2)

type appendCall struct {
	key    string
	at     store.Head
	record []byte
	heard  bool // by this node
}

func (s *redisStore) Append(ctx context.Context, log string, at store.Head, data []byte) error {
	entry, key := store.Entry{Head: at.After(data), Data: data}, logKey(log)
	to, err := s.shards.of(ctx, key)
	if err != nil {
		return err
	}
	if err = to.appends.Do(ctx, appendCall{key, at, entry.Record(), to.subscriber.hears(key)}); err == nil {
		s.shards.watchers.Notify(key, store.Notice{Entry: entry})
	}
	return err
}

// commit sends one master's waiting appends as one pipeline. Where there are replicas, other
// nodes hear of an entry only once those have it, since they show it to their viewers.
func (s *redisStore) commit(calls []appendCall, results []error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	replies := make([]*redis.Cmd, len(calls))
	for i, call := range calls {
		replies[i] = s.appendCommand(ctx, "evalsha", appendScript.Hash(), call)
	}
	s.sendAll(ctx, replies)
	var withSource, notices []*redis.Cmd
	for i, call := range calls {
		if isNoScript(replies[i].Err()) {
			replies[i] = s.appendCommand(ctx, "eval", appendSource, call)
			withSource = append(withSource, replies[i])
		}
	}
	s.sendAll(ctx, withSource)
	for i, call := range calls {
		results[i] = conflictUnless(replies[i])
		if results[i] == nil && replies[i].Val() == toBeAnnounced {
			notices = append(notices, redis.NewCmd(ctx, s.shards.dialect.publish, call.key, fmt.Sprintf("%d %s", call.at.Len, call.record)))
		}
	}
	s.sendAll(ctx, notices) // which may be lost
}

func (s *redisStore) appendCommand(ctx context.Context, eval, script string, call appendCall) *redis.Cmd {
	expected, publish := call.at.Hash[:], s.shards.dialect.publish
	if call.at.Len == 0 {
		expected = nil
	}
	if s.replicated.Load() {
		publish = ""
	}
	return redis.NewCmd(ctx, eval, script, 1, call.key, expected, call.at.Len, call.record, publish, s.shards.dialect.count, call.heard)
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
	return conflictUnless(packScript.Run(ctx, s.client, []string{logKey(log)}, pack))
}

func (s *redisStore) PutLog(ctx context.Context, log string, entries [][]byte) error {
	if len(entries) == 0 {
		return s.DeleteLog(ctx, log)
	}
	records := make([]any, len(entries))
	for i, record := range store.Seal(entries) {
		records[i] = record
	}
	return putScript.Run(ctx, s.client, []string{logKey(log)}, records...).Err()
}

func (s *redisStore) DeleteLog(ctx context.Context, log string) error {
	return s.client.Unlink(ctx, logKey(log)).Err()
}
