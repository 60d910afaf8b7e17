package deals

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// Queue runs a few jobs at a time, in the order that they come.
type Queue struct{ running, admitted chan struct{} }

// NewQueue makes a queue that refuses a job when so many are waiting.
func NewQueue(workers, waiting int) *Queue {
	return &Queue{make(chan struct{}, workers), make(chan struct{}, workers+waiting)}
}

// Do runs job when its turn comes. If it returns nil, ctx did not cut job short.
func (q *Queue) Do(ctx context.Context, job func()) error {
	select {
	case q.admitted <- struct{}{}:
		defer func() { <-q.admitted }()
	default:
		return refusal.New(refusal.RateLimited, "the solver is busy: the limit is %d jobs at once", cap(q.admitted))
	}
	select {
	case q.running <- struct{}{}:
		defer func() { <-q.running }()
		job()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return refusal.New(refusal.Unavailable, "the solver is busy: try again in a moment")
	}
	return nil
}
