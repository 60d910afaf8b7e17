package redisstore

import (
	"context"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// A log's channel has its key's name. A message is an entry's index, a space
// and its record, or else notePrefix and a note.
const notePrefix = "note "

// noticeQueue holds what has been received and not yet handed on. On overflow
// the library drops messages, which watchers must expect anyway.
const noticeQueue = 4096

func (s *redisStore) Watch(log string, notify func(store.Notice)) func() {
	channel := logKey(log)
	var remove func() bool
	s.changeSubscriptions(func(ctx context.Context) error {
		remove = s.watchers.Add(channel, notify)
		return s.pubsub.Subscribe(ctx, channel)
	})
	return func() {
		s.changeSubscriptions(func(ctx context.Context) error {
			if last := remove(); !last {
				return nil
			}
			return s.pubsub.Unsubscribe(ctx, channel)
		})
	}
}

func (s *redisStore) changeSubscriptions(change func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	s.subscribing.Lock()
	defer s.subscribing.Unlock()
	// The library keeps its list of channels whatever the outcome, and
	// subscribes to them when it has reconnected.
	_ = change(ctx)
}

func (s *redisStore) Publish(ctx context.Context, log, note string) error {
	return s.client.Publish(ctx, logKey(log), notePrefix+note).Err()
}

func (s *redisStore) listen(messages <-chan any) {
	for message := range messages {
		switch m := message.(type) {
		case *redis.Subscription:
			if m.Kind == "subscribe" {
				s.watchers.Notify(m.Channel, store.Notice{})
			}
		case *redis.Message:
			s.watchers.Notify(m.Channel, parseNotice(m.Payload))
		}
	}
}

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
