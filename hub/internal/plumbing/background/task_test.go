package background

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// inBubble gives a test a Runner whose shared time is an hour ahead of its clock.
func inBubble(t *testing.T, test func(*testing.T, *Runner)) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRunner(clockwork.NewRealClock(), func() int64 { return time.Now().Add(time.Hour).UnixMilli() }, time.Minute)
		defer r.Close()
		test(t, r)
	})
}

// timed makes a task, and a function that lists when it runs within an hour.
func timed(r *Runner) (task *Task, runs func() string) {
	began, times := time.Now(), make(chan time.Duration, 10)
	return r.NewTask(func(context.Context) { times <- time.Since(began) }), func() string {
		time.Sleep(time.Hour)
		var all []time.Duration
		for len(times) > 0 {
			all = append(all, <-times)
		}
		return fmt.Sprint(all)
	}
}

func TestTaskRunsWhenItIsAskedTo(t *testing.T) {
	for name, c := range map[string]struct {
		ask  func(*Runner, *Task)
		runs string
	}{
		"never unasked":        {func(*Runner, *Task) {}, "[]"},
		"by the shared time":   {func(r *Runner, k *Task) { k.WakeAt(r.Now() + 1500) }, "[1.5s]"},
		"at once for the past": {func(r *Runner, k *Task) { k.WakeAt(r.Now() - 1) }, "[0s]"},
		"earlier time first":   {func(_ *Runner, k *Task) { k.WakeIn(time.Second); k.WakeIn(time.Minute) }, "[1s]"},
		"earlier time second":  {func(_ *Runner, k *Task) { k.WakeIn(time.Minute); k.WakeIn(time.Second) }, "[1s]"},
		"wake keeps the timer": {func(_ *Runner, k *Task) { k.WakeIn(time.Second); k.Wake() }, "[0s 1s]"},
		"again after a ring":   {func(_ *Runner, k *Task) { k.WakeIn(time.Second); time.Sleep(2 * time.Second); k.WakeIn(time.Second) }, "[1s 3s]"},
		"not once stopped":     {func(_ *Runner, k *Task) { k.WakeIn(time.Second); k.Stop(); k.Wake(); k.WakeIn(time.Minute) }, "[]"},
		"not once closed":      {func(r *Runner, k *Task) { k.WakeIn(time.Second); r.Close(); k.Wake() }, "[]"},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, r *Runner) {
				task, runs := timed(r)
				c.ask(r, task)
				testkit.Want(t, "the runs", runs(), c.runs)
			})
		})
	}
}

func TestWakesDuringARunCauseOneMoreUnlessStopped(t *testing.T) {
	for stop, want := range map[bool]int32{false: 2, true: 1} {
		inBubble(t, func(t *testing.T, r *Runner) {
			var runs atomic.Int32
			finish := make(chan struct{})
			task := r.NewTask(func(context.Context) {
				runs.Add(1)
				<-finish
			})
			for range 5 {
				task.Wake()
				synctest.Wait()
			}
			during := runs.Load()
			if stop {
				task.Stop()
			}
			close(finish)
			synctest.Wait()
			testkit.Want(t, "the runs during the first, and in all", [2]int32{during, runs.Load()}, [2]int32{1, want})
		})
	}
}

// stalling is a clock on which a second passes while the first timer is being set.
type stalling struct {
	clockwork.Clock
	stalled bool
}

func (c *stalling) AfterFunc(d time.Duration, f func()) clockwork.Timer {
	if !c.stalled {
		c.stalled = true
		time.Sleep(time.Second)
	}
	return c.Clock.AfterFunc(d, f)
}

func TestTimerIsOnTimeAfterAStallInSettingIt(t *testing.T) {
	inBubble(t, func(t *testing.T, r *Runner) {
		r.clock = &stalling{Clock: r.clock}
		task, runs := timed(r)
		task.WakeIn(5 * time.Second)
		testkit.Want(t, "the runs", runs(), "[5s]")
	})
}

func TestCloseCancelsARunAndWaitsForIt(t *testing.T) {
	inBubble(t, func(t *testing.T, r *Runner) {
		ended := 0
		task := r.NewTask(func(ctx context.Context) {
			<-ctx.Done()
			time.Sleep(time.Second)
			ended++
		})
		task.Wake()
		synctest.Wait()
		task.Wake()
		r.Close()
		testkit.Want(t, "the runs that ended", ended, 1)
	})
}

func TestBoundEndsAfterTheTimeout(t *testing.T) {
	inBubble(t, func(t *testing.T, r *Runner) {
		began := time.Now()
		ctx, cancel := r.Bound(t.Context())
		defer cancel()
		<-ctx.Done()
		testkit.Want(t, "the wait", time.Since(began), time.Minute)
	})
}
