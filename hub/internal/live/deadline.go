package live

import (
	"context"
	"sync/atomic"
	"time"
)

// deadlineSlack is how much later than storeTimeout a shared deadline may be.
const deadlineSlack = 100 * time.Millisecond

type sharedDeadline struct {
	context.Context
	staleAt time.Time
}

var currentDeadline atomic.Pointer[sharedDeadline]

// withStoreTimeout bounds ctx. Sockets' messages have no context of their own,
// and those that come at about one time share a deadline: a context and a
// timer each would be a fifth of a move's garbage.
func withStoreTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx != context.Background() {
		return context.WithTimeout(ctx, storeTimeout)
	}
	shared, now := currentDeadline.Load(), time.Now()
	if shared == nil || now.After(shared.staleAt) {
		shared = &sharedDeadline{staleAt: now.Add(deadlineSlack)}
		var cancel context.CancelFunc
		shared.Context, cancel = context.WithDeadline(ctx, shared.staleAt.Add(storeTimeout))
		_ = cancel // it ends by its deadline
		currentDeadline.Store(shared)
	}
	return shared.Context, func() {}
}
