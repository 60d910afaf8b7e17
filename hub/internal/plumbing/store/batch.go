package store

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

// Queue sizes. A writer that finds the queue full waits until its context ends.
const (
	batchQueue = 4096
	batchSize  = 512
)

// A commit's round trip costs many times what one more write in it does. So
// for busySpell after a batch of busyBatch writes, commits begin at least
// busyInterval apart.
const (
	busyBatch    = 3
	busySpell    = 100 * time.Millisecond
	busyInterval = time.Millisecond
)

// ErrClosed is returned by a store that has been closed.
var ErrClosed = errors.New("the store is closed")

// Batcher gathers the writes that are already waiting into one commit. It
// delays a write only while it is busy.
type Batcher[T any] struct {
	queue   chan queued[T]
	closing chan struct{}
	once    sync.Once
	done    sync.WaitGroup

	// These hold the batch in hand, and are kept for the next.
	writes  []T
	waiting []chan error
}

type queued[T any] struct {
	ctx    context.Context
	write  T
	result chan error
}

// NewBatcher calls commit with one batch at a time. commit sets the result of
// each write, which starts as nil, and must not keep the list of writes.
func NewBatcher[T any](commit func(writes []T, results []error)) *Batcher[T] {
	b := &Batcher[T]{queue: make(chan queued[T], batchQueue), closing: make(chan struct{})}
	b.done.Go(func() {
		var busyUntil time.Time
		for {
			select {
			case first := <-b.queue:
				start := time.Now()
				runtime.Gosched() // writers who are already running join in
				if b.commitWaiting(first, commit) >= busyBatch {
					busyUntil = start.Add(busySpell)
				}
				if start.Before(busyUntil) {
					time.Sleep(busyInterval - time.Since(start))
				}
			case <-b.closing:
				return
			}
		}
	})
	return b
}

// commitWaiting gives the size of the batch.
func (b *Batcher[T]) commitWaiting(next queued[T], commit func([]T, []error)) int {
	writes, waiting := b.writes[:0], b.waiting[:0]
	for {
		if next.ctx.Err() == nil {
			writes, waiting = append(writes, next.write), append(waiting, next.result)
		}
		if len(b.queue) == 0 || len(writes) == batchSize {
			break
		}
		next = <-b.queue
	}
	if len(writes) == 0 {
		return 0
	}
	results := make([]error, len(writes))
	commit(writes, results)
	for i, result := range waiting {
		result <- results[i]
	}
	clear(writes)
	b.writes, b.waiting = writes, waiting
	return len(writes)
}

// Do queues a write and waits for its result.
func (b *Batcher[T]) Do(ctx context.Context, write T) error {
	result := make(chan error, 1)
	for queue := b.queue; ; {
		select {
		case queue <- queued[T]{ctx, write, result}:
			queue = nil
		case err := <-result:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-b.closing:
			return ErrClosed
		}
	}
}

// Close waits for the commit in progress. Writes still queued fail.
func (b *Batcher[T]) Close() {
	b.once.Do(func() { close(b.closing) })
	b.done.Wait()
}
