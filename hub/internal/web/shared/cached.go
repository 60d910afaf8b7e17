package shared

import (
	"context"
	"sync"
	"time"

	"github.com/canfield-race/canfield/hub/words"
)

// Cached shares one costly answer among all who ask in a language within a short time, so that
// open pages cost the store the same whether they are ten or ten thousand.
type Cached[T any] struct {
	now     func() int64
	keep    time.Duration
	timeout func() time.Duration
	fetch   func(context.Context) (T, error)

	mu      sync.Mutex
	answers map[*words.Language]answer[T]
}

type answer[T any] struct {
	at    int64
	value T
	err   error
}

// NewCached shares an answer for a second.
func NewCached[T any](app *App, fetch func(context.Context) (T, error)) *Cached[T] {
	return &Cached[T]{now: app.Now, keep: time.Second, timeout: app.Timeout, fetch: fetch, answers: map[*words.Language]answer[T]{}}
}

// Get takes only the language from its context: others share the answer, so that outlives the request.
func (c *Cached[T]) Get(ctx context.Context) (T, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	language := words.Of(ctx)
	a := c.answers[language]
	if age := c.now() - a.at; age < 0 || age >= c.keep.Milliseconds() {
		ctx, cancel := context.WithTimeout(words.With(context.Background(), language), c.timeout())
		defer cancel()
		a.value, a.err = c.fetch(ctx)
		a.at = c.now()
		c.answers[language] = a
	}
	return a.value, a.err
}
