package live

import (
	"context"
	"sync/atomic"
	"time"
)

// deadlineSlack is how much later than storeTimeout a shared deadline may be.
const deadlineSlack = 100 * time.Millisecond

type sharedDeadline struct {
	parent, ctx context.Context
	staleAt     time.Time
}

// newestDeadline is only a cache: a deadline serves no parent but its own.
var newestDeadline atomic.Pointer[sharedDeadline]

// withStoreTimeout bounds ctx. Sockets' messages and the store's notices have
// no context of their own, so those that come at about one time share a
// deadline, and spare each move a context and a timer.
func (rs *Rooms) withStoreTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx != context.Background() && ctx != rs.ctx {
		return context.WithTimeout(ctx, storeTimeout)
	}
	shared, now := newestDeadline.Load(), time.Now()
	if shared == nil || shared.parent != rs.ctx || now.After(shared.staleAt) {
		shared = &sharedDeadline{parent: rs.ctx, staleAt: now.Add(deadlineSlack)}
		var cancel context.CancelFunc
		shared.ctx, cancel = context.WithDeadline(rs.ctx, shared.staleAt.Add(storeTimeout))
		_ = cancel // it ends by its deadline, or at Close
		newestDeadline.Store(shared)
	}
	return shared.ctx, func() {}
}
