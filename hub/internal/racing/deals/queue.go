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

	mu            sync.Mutex
	free, waiting int
	// lines has a line for each client who waits, the next to be served first.
	lines []*line
}

type line struct {
	client string
	// tickets each get nil for their turn, or a refusal.
	tickets []chan error
}

// NewQueue makes a queue in which so many jobs may wait. Past that, the client with the most has its newest refused.
func NewQueue(workers, waiting int) *Queue {
	return &Queue{limit: waiting, free: workers, full: refusal.New(refusal.RateLimited, "refusal.tooMany.jobs", "most", workers+waiting)}
}

// Do runs job when its turn comes. If it returns nil, ctx did not cut job short.
func (q *Queue) Do(ctx context.Context, job func()) error {
	ticket := q.enter(ClientOf(ctx))
	stop := context.AfterFunc(ctx, func() { q.withdraw(ticket) })
	defer stop()
	if refused := <-ticket; refused != nil {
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

func (q *Queue) enter(client string) chan error {
	q.mu.Lock()
	defer q.mu.Unlock()
	ticket := make(chan error, 1)
	if q.free > 0 {
		q.free--
		ticket <- nil
		return ticket
	}
	at := slices.IndexFunc(q.lines, func(l *line) bool { return l.client == client })
	if at < 0 {
		at, q.lines = len(q.lines), append(q.lines, &line{client: client})
	}
	longest := q.lines[at]
	longest.tickets = append(longest.tickets, ticket)
	q.waiting++
	if q.waiting > q.limit {
		for _, l := range q.lines {
			if len(l.tickets) > len(longest.tickets) {
				longest = l
			}
		}
		q.answer(longest, len(longest.tickets)-1, q.full)
	}
	return ticket
}

// answer takes a ticket out of its line.
func (q *Queue) answer(l *line, at int, with error) {
	l.tickets[at] <- with
	q.waiting--
	l.tickets = slices.Delete(l.tickets, at, at+1)
	if len(l.tickets) == 0 {
		q.lines = slices.DeleteFunc(q.lines, func(other *line) bool { return other == l })
	}
}

func (q *Queue) withdraw(ticket chan error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, l := range q.lines {
		if at := slices.Index(l.tickets, ticket); at >= 0 {
			q.answer(l, at, errBusy)
			return
		}
	}
}

func (q *Queue) passOn() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.lines) == 0 {
		q.free++
		return
	}
	next := q.lines[0]
	q.lines = append(q.lines[1:], next)
	q.answer(next, 0, nil)
}
