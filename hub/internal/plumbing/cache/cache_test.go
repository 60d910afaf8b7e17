package cache

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const timeout = 3 * time.Second

// entry lists its calls, each with its time. Its name says how it behaves.
type entry struct {
	name    string
	task    *background.Task
	opened  time.Time
	failing atomic.Bool
	calls   chan string
}

func (e *entry) note(call string) { e.calls <- fmt.Sprint(call, "@", time.Since(e.opened)) }

func (e *entry) Refresh(ctx context.Context) error {
	if e.note("refresh"); e.name == "hanging" {
		<-ctx.Done()
	}
	if e.failing.Load() {
		return errors.New("the store is down")
	}
	return ctx.Err()
}

func (e *entry) Close(context.Context) { e.note("close") }

// want checks the calls since the last check, once some time has passed.
func (e *entry) want(t *testing.T, wait time.Duration, want string) {
	t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	var calls []string
	for len(e.calls) > 0 {
		calls = append(calls, <-e.calls)
	}
	testkit.Want(t, "the calls", strings.Join(calls, " "), want)
}

func inBubble(t *testing.T, test func(*testing.T, *Cache[*entry])) {
	synctest.Test(t, func(t *testing.T) {
		runner := background.NewRunner(clockwork.NewRealClock(), func() int64 { return time.Now().UnixMilli() }, timeout)
		defer runner.Close()
		test(t, New(runner, func(name string, task *background.Task) *entry {
			if name == "eager" {
				task.Wake()
			}
			return &entry{name: name, task: task, opened: time.Now(), calls: make(chan string, 100)}
		}))
	})
}

func TestHoldersShareAnEntryUntilTheLastReleases(t *testing.T) {
	inBubble(t, func(t *testing.T, c *Cache[*entry]) {
		first, second, other := c.Hold(t.Context(), "a"), c.Hold(t.Context(), "a"), c.Hold(t.Context(), "b")
		testkit.Want(t, "shared by name", first.Entry == second.Entry && first.Entry != other.Entry, true)
		first.Release()
		first.Entry.want(t, time.Second, "refresh@0s")
		second.Release()
		second.Refresh(t.Context())
		second.Entry.task.Wake()
		second.Entry.want(t, time.Minute, "close@1s")
		testkit.Want(t, "opened afresh", c.Hold(t.Context(), "a").Entry != first.Entry, true)
	})
}

func TestEntryIsRefreshedWhenWokenOrAskedAndEveryHalfMinute(t *testing.T) {
	inBubble(t, func(t *testing.T, c *Cache[*entry]) {
		held := c.Hold(t.Context(), "a")
		held.Entry.want(t, time.Second, "refresh@0s")
		held.Entry.task.Wake()
		held.Entry.want(t, time.Second, "refresh@1s")
		held.Refresh(t.Context())
		held.Entry.want(t, time.Minute, "refresh@2s refresh@30s refresh@1m0s")
	})
}

func TestFailedRefreshIsRetriedEachSecond(t *testing.T) {
	inBubble(t, func(t *testing.T, c *Cache[*entry]) {
		e := c.Hold(t.Context(), "a").Entry
		e.failing.Store(true)
		e.want(t, 31*time.Second, "refresh@0s refresh@30s refresh@31s")
		e.failing.Store(false)
		e.want(t, 31*time.Second, "refresh@32s refresh@1m2s")
	})
}

func TestRefreshThatHangsIsCutOffAndHoldsUpNoOtherEntry(t *testing.T) {
	inBubble(t, func(t *testing.T, c *Cache[*entry]) {
		began, hanging := time.Now(), make(chan *entry)
		go func() { hanging <- c.Hold(t.Context(), "hanging").Entry }()
		synctest.Wait()
		c.Hold(t.Context(), "other")
		testkit.Want(t, "the other's wait", time.Since(began), 0)
		(<-hanging).want(t, time.Second, "refresh@0s refresh@4s")
	})
}

func TestWakeWhileOpeningIsNotLost(t *testing.T) {
	inBubble(t, func(t *testing.T, c *Cache[*entry]) {
		c.Hold(t.Context(), "eager").Entry.want(t, 0, "refresh@0s refresh@0s")
	})
}

// unguarded has no lock, so the race detector sees calls that overlap.
type unguarded struct{ refreshes, closes, late int }

func (u *unguarded) Refresh(context.Context) error {
	u.refreshes, u.late = u.refreshes+1, u.late+u.closes
	return nil
}

func (u *unguarded) Close(context.Context) { u.closes++ }

func TestEveryEntryIsClosedOnceAndLastUnderContention(t *testing.T) {
	inBubble(t, func(t *testing.T, other *Cache[*entry]) {
		const holders, holds = 8, 100
		opened := make(chan *unguarded, holders*holds)
		c := New(other.runner, func(string, *background.Task) *unguarded {
			u := new(unguarded)
			opened <- u
			return u
		})
		var group sync.WaitGroup
		for range holders {
			group.Go(func() {
				for range holds {
					held := c.Hold(t.Context(), "a")
					held.task.Wake()
					held.Refresh(t.Context())
					held.Release()
				}
			})
		}
		group.Wait()
		c.runner.Close()
		close(opened)
		for u := range opened {
			testkit.Want(t, "closes, and refreshes after them", [2]int{u.closes, u.late}, [2]int{1, 0})
			testkit.Want(t, "refreshed", u.refreshes > 1, true)
		}
		testkit.Want(t, "the entries left", len(c.held), 0)
	})
}
