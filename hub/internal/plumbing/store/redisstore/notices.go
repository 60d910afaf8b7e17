package redisstore

import (
	"context"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// A log's channel has its key's name. A message is an entry's index, a space
// and its record, or else notePrefix and a note.
const notePrefix = "note "

func (s *redisStore) Watch(log string, notify func(store.Notice)) func() {
	channel := logKey(log)
	remove := s.shards.watchers.Add(channel, notify)
	s.shards.place(channel)
	return func() {
		remove()
		if !s.shards.watchers.Has(channel) {
			s.shards.place(channel)
		}
	}
}

func (s *redisStore) Publish(ctx context.Context, log, note string) error {
	return s.client.Do(ctx, s.shards.dialect.publish, logKey(log), notePrefix+note).Err()
}

func (s *redisStore) Deaf() bool { return s.shards.deaf() }

func parseNotice(payload string) store.Notice {
	if note, ok := strings.CutPrefix(payload, notePrefix); ok {
		return store.Notice{Note: note}
	}
	number, text, _ := strings.Cut(payload, " ")
	index, err := strconv.Atoi(number)
	if err != nil || len(text) < store.HashSize {
		return store.Notice{}
	}
	record := []byte(text)
	head := store.Head{Len: index + 1, Hash: [store.HashSize]byte(record)}
	return store.Notice{Entry: store.Entry{Head: head, Data: record[store.HashSize:]}}
}
