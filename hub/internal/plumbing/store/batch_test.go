package store_test

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

func TestLoneWriterIsNeverDelayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		batcher := store.NewBatcher(func([]int, []error) {})
		defer batcher.Close()
		start := time.Now() // this clock moves only for a timer
		for i := range 10 {
			if err := batcher.Do(t.Context(), i); err != nil {
				t.Fatal(err)
			}
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("it waited %v", waited)
		}
	})
}

func TestWaitingWritesShareACommitAndKeepTheirResults(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const writers = 10
		gate, commits := make(chan struct{}), 0
		batcher := store.NewBatcher(func(writes []int, results []error) {
			<-gate
			commits++
			for i, write := range writes {
				if write%2 == 1 {
					results[i] = store.ErrConflict
				}
			}
		})
		defer batcher.Close()
		var writing sync.WaitGroup
		for i := range writers {
			writing.Go(func() {
				if err := batcher.Do(t.Context(), i); errors.Is(err, store.ErrConflict) != (i%2 == 1) {
					t.Errorf("write %d got %v", i, err)
				}
			})
			synctest.Wait()
		}
		close(gate)
		writing.Wait()
		if commits != 2 {
			t.Errorf("%d commits; want the first write's, and one for the rest", commits)
		}
	})
}
