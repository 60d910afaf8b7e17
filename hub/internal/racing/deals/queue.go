package deals

import (
	"context"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

type clientKey struct{}

// ForClient marks the solver work that a context leads to as one client's. Other work is the server's own.
func ForClient(ctx context.Context, client string) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

// ClientOf is ForClient's, or "".
func ClientOf(ctx context.Context) string {
	client, _ := ctx.Value(clientKey{}).(string)
	return client
}

var errBusy = refusal.New(refusal.Unavailable, "refusal.solverBusy")

// Queue runs a few jobs at a time. Clients take turns, each with its jobs in the order that they came.
type Queue struct {
	limit int
	full  error

	mu   sync.Mutex
	free int
	// waiting has the next to be served first.
	waiting []ticket
}

type ticket struct {
	client string
	answer chan error // gets nil for its turn, or a refusal
}

// NewQueue makes a queue in which so many jobs may wait. Past that, the client with the most has its newest refused.
func NewQueue(workers, waiting int) *Queue {
	return &Queue{limit: waiting, free: workers, full: refusal.New(refusal.RateLimited, "refusal.tooMany.jobs", "most", workers+waiting)}
}

// Do runs job when its turn comes. If it returns nil, ctx did not cut job short.
func (q *Queue) Do(ctx context.Context, job func()) error {
	t := ticket{ClientOf(ctx), make(chan error, 1)}
	q.enter(t)
	stop := context.AfterFunc(ctx, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.answer(t, errBusy)
	})
	defer stop()
	if refused := <-t.answer; refused != nil {
		return refused
	}
	defer q.passOn()
	if ctx.Err() == nil {
		job()
	}
	if ctx.Err() != nil {
		return errBusy
	}
	return nil
}

func (q *Queue) enter(t ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, t)
	if q.free > 0 {
		q.free--
		q.answer(t, nil)
	} else if len(q.waiting) > q.limit {
		jobs, most := map[string]int{}, 0
		for _, other := range q.waiting {
			jobs[other.client]++
			if jobs[other.client] >= most {
				t, most = other, jobs[other.client]
			}
		}
		q.answer(t, q.full)
	}
}

// answer ends a ticket's wait, unless it is over.
func (q *Queue) answer(t ticket, with error) {
	if at := slices.Index(q.waiting, t); at >= 0 {
		q.waiting = slices.Delete(q.waiting, at, at+1)
		t.answer <- with
	}
}

// passOn serves the next client, whose other jobs then go to the back.
func (q *Queue) passOn() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		q.free++
		return
	}
	next := q.waiting[0]
	q.answer(next, nil)
	own := slices.DeleteFunc(slices.Clone(q.waiting), func(t ticket) bool { return t.client != next.client })
	q.waiting = append(slices.DeleteFunc(q.waiting, func(t ticket) bool { return t.client == next.client }), own...)
}
