package background_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestLoneCallerIsNeverDelayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runner := background.NewLocalRunner(time.Second)
		defer runner.Close()
		batches := background.NewBatches(runner, 0, func(context.Context, string, []int) error { return nil })
		start := time.Now() // this clock moves only for a timer
		for i := range 10 {
			testkit.Must(t, batches.Do(t.Context(), "key", i))
		}
		testkit.Want(t, "the wait", time.Since(start), 0)
	})
}

func TestCallsThatWaitShareTheNextWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runner := background.NewLocalRunner(time.Second)
		defer runner.Close()
		gate, failure := make(chan struct{}), errors.New("no")
		var worked []string
		batches := background.NewBatches(runner, 3, func(_ context.Context, key string, items []int) error {
			if key == "other" {
				return failure
			}
			<-gate
			worked = append(worked, fmt.Sprint(items))
			return nil
		})
		leaving, leave := context.WithCancel(t.Context())
		results := make([]error, 7)
		for i := range results {
			ctx := map[bool]context.Context{true: leaving, false: t.Context()}[i == 0 || i == 2]
			go func() { results[i] = batches.Do(ctx, "key", i) }()
			synctest.Wait()
		}
		testkit.Want(t, "another key's work", batches.Do(t.Context(), "other", 0), failure)
		leave()
		synctest.Wait()
		close(gate)
		time.Sleep(time.Millisecond) // the rest after a batch of three
		synctest.Wait()
		testkit.Want(t, "the work", fmt.Sprint(worked), "[[0] [1 3 4] [5 6]]")
		testkit.Want(t, "the results", fmt.Sprint(results), "[context canceled <nil> context canceled <nil> <nil> <nil> <nil>]")
	})
}
