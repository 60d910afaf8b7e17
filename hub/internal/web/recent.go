package web

import (
	"context"
	"sync"
	"time"
)

// recentMillis is how old a shared answer may be.
const recentMillis = 1000

// recent shares one costly answer among all who ask within a second, so that
// open pages cost the store the same whether they are ten or ten thousand.
type recent[T any] struct {
	now     func() int64
	timeout time.Duration
	fetch   func(context.Context) (T, error)

	mu    sync.Mutex
	at    int64
	value T
	err   error
}

func (r *recent[T]) get() (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if age := r.now() - r.at; age < 0 || age >= recentMillis {
		// Others share the answer, so it outlives the request that asked.
		ctx, cancel := context.WithTimeout(context.Background(), r.timeout)
		defer cancel()
		r.value, r.err = r.fetch(ctx)
		r.at = r.now()
	}
	return r.value, r.err
}
