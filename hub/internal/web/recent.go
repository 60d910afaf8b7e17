package web

import (
	"context"
	"sync"
)

// recentMillis is how old a shared answer may be.
const recentMillis = 1000

// recent shares one costly answer among all who ask within a second, so that
// open pages cost the store the same whether they are ten or ten thousand.
type recent[T any] struct {
	mu    sync.Mutex
	at    int64
	value T
	err   error
}

func (r *recent[T]) get(now func() int64, fetch func(context.Context) (T, error)) (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if age := now() - r.at; age < 0 || age >= recentMillis {
		// Others share the answer, so it outlives the request that asked.
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		r.value, r.err = fetch(ctx)
		r.at = now()
	}
	return r.value, r.err
}
