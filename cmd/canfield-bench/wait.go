package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// patience bounds every wait, so that a run ends by itself.
const patience = 45 * time.Second

var errGaveUp = errors.New("gave up waiting")

// await polls until a condition holds.
func await(ctx context.Context, what string, holds func() bool) error {
	for giveUp := time.Now().Add(patience); !holds(); {
		if time.Now().After(giveUp) {
			return fmt.Errorf("%w until %s", errGaveUp, what)
		}
		if err := pause(ctx, 5*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// inParallel calls do with 0 to count-1, at most setupWidth at a time.
func inParallel(ctx context.Context, count int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(setupWidth)
	for i := range count {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return do(i)
		})
	}
	return group.Wait()
}
