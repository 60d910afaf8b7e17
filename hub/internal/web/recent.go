package web

import (
	"context"
	"sync"
	"time"
)

// recent shares one costly answer among all who ask within a short time, so that
// open pages cost the store the same whether they are ten or ten thousand.
type recent[T any] struct {
	now     func() int64
	keep    time.Duration
	timeout func() time.Duration
	fetch   func(context.Context) (T, error)

	mu    sync.Mutex
	at    int64
	value T
	err   error
}

// newRecent shares an answer for a second.
func newRecent[T any](c Config, fetch func(context.Context) (T, error)) *recent[T] {
	return &recent[T]{now: c.Now, keep: time.Second, timeout: c.Timeout, fetch: fetch}
}

func (r *recent[T]) get() (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if age := r.now() - r.at; age < 0 || age >= r.keep.Milliseconds() {
		// Others share the answer, so it outlives the request that asked.
		ctx, cancel := context.WithTimeout(context.Background(), r.timeout())
		defer cancel()
		r.value, r.err = r.fetch(ctx)
		r.at = r.now()
	}
	return r.value, r.err
}
