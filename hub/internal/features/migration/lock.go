package migration

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// Each node goes by its own stopwatch, so no clocks need agree.
const (
	renewEvery = time.Second
	// holdFor is how long after it began to change the mark a node may write.
	holdFor = 10 * time.Second
	// takeOverAfter is how long a mark must stay the same before another node changes it.
	takeOverAfter = 15 * time.Second
)

// lock is a store that takes this node's writes only while it keeps changing the mark. So a node
// that was frozen, and wakes after another has finished, undoes nothing that has been played since.
type lock struct {
	store.Store
	until atomic.Pointer[time.Time]

	mu   sync.Mutex
	mark string
	done int
}

// note says how many steps are done. The first call takes the lock.
func (l *lock) note(ctx context.Context, done int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.done = done
	return l.swap(ctx)
}

func (l *lock) renew(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.swap(ctx)
}

// swap is called under mu.
func (l *lock) swap(ctx context.Context) error {
	until, mark := time.Now().Add(holdFor), markAfter(l.done)
	ctx, cancel := context.WithDeadline(ctx, until)
	defer cancel()
	if err := l.SwapMark(ctx, l.mark, mark); err != nil {
		return err
	}
	l.mark = mark
	l.until.Store(&until)
	return nil
}

// keep renews the lock until stop is called.
func (l *lock) keep(ctx context.Context) (stop func()) {
	stopping := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-time.After(renewEvery):
				_ = l.renew(ctx) // or else the lock runs out, and the writes fail
			case <-stopping:
				return
			}
		}
	})
	return func() {
		close(stopping)
		renewing.Wait()
	}
}

func (l *lock) write(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithDeadline(ctx, *l.until.Load())
	defer cancel()
	return do(ctx)
}

func (l *lock) Append(ctx context.Context, log string, at store.Head, entry []byte) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.Append(ctx, log, at, entry) })
}

func (l *lock) PutLog(ctx context.Context, log string, entries [][]byte) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.PutLog(ctx, log, entries) })
}

func (l *lock) Swap(ctx context.Context, key string, old, value []byte) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.Swap(ctx, key, old, value) })
}

func (l *lock) Delete(ctx context.Context, key string) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.Delete(ctx, key) })
}

func (l *lock) Add(ctx context.Context, set string, member store.Member) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.Add(ctx, set, member) })
}

func (l *lock) Remove(ctx context.Context, set string, names ...string) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.Remove(ctx, set, names...) })
}

func (l *lock) PackLog(ctx context.Context, log string) error {
	return l.write(ctx, func(ctx context.Context) error { return l.Store.PackLog(ctx, log) })
}
