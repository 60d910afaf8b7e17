package replica

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestEntryIsAppliedOnlyOnceItIsStored(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("add 1")
		for _, point := range []string{"append", "schedule"} {
			a.do(alarmIn(time.Hour))
			before := a.stored()
			a.faults.fail(point)
			testkit.Want(t, "the error at "+point, a.try("add 2"), errDown)
			a.faults.mend(point)
			testkit.Want(t, "the total", a.peek(), 1)
			testkit.Want(t, "the log", a.stored(), before)
		}
	})
}

func TestAppendWhoseReplyIsLostIsAppliedOnceAndPublished(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("add 1")
		a.faults.fail("appended")
		testkit.Want(t, "the error", a.try("add 2"), errDown)
		pass(moment)
		testkit.Want(t, "the total", a.peek(), 3)
		a.wantBoard(3)
	})
}

func TestConflictDecidesAgain(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.faults.fail("notice")
		a.do("add 1")
		b.do("add 2")
		var seen []int64
		testkit.Must(t, a.decide(func(c *counter, _ int64) ([]byte, error) {
			seen = append(seen, c.total)
			return fmt.Append(nil, "add ", c.total), nil
		}))
		testkit.Want(t, "the totals decided on", fmt.Sprint(seen), "[1 3]")
		testkit.Want(t, "the log", a.stored(), "[add 1 add 2 add 3]")
	})
}

func TestContendingNodesLoseNoEntry(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		var callers sync.WaitGroup
		for i := range 20 {
			callers.Go(func() {
				if err := []*node{a, b}[i%2].try(fmt.Sprint("add ", i+1)); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()
		pass(moment)
		testkit.Want(t, "the totals", [2]int64{a.peek(), b.peek()}, [2]int64{210, 210})
		a.wantBoard(210)
	})
}

func TestRefusalStandsOnlyOnACurrentCopy(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		tooFew := errors.New("too few")
		takeThree := func(c *counter, _ int64) ([]byte, error) {
			if c.total < 3 {
				return nil, tooFew
			}
			return []byte("add -3"), nil
		}
		a.faults.fail("notice")
		a.do("add 1")
		b.do("add 2")
		testkit.Want(t, "on a copy that is behind", a.decide(takeThree), nil)
		testkit.Want(t, "on a current copy", a.decide(takeThree), tooFew)
		a.faults.fail("read")
		testkit.Want(t, "on a copy that cannot be checked", a.decide(takeThree), errDown)
		testkit.Want(t, "the log", a.stored(), "[add 1 add 2 add -3]")
	})
}

func TestReadShowsTheStoreAndPeekTheCopy(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.faults.fail("notice")
		a.do("add 1")
		b.do("add 2")
		testkit.Want(t, "peek", a.peek(), 1)
		total, err := a.read()
		testkit.Must(t, err)
		testkit.Want(t, "read", total, 3)
	})
}

func TestCallerGivesUpWaitingForTheLock(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("add 1")
		resume := a.faults.stall("append")
		first := a.begin("add 2")
		r := a.set.Hold(id)
		defer r.Release()
		ctx, cancel := context.WithTimeout(t.Context(), moment)
		defer cancel()
		testkit.Want(t, "the error", r.Read(ctx, nil), context.DeadlineExceeded)
		resume()
		testkit.Must(t, <-first)
	})
}

func TestDueEntryGoesBeforeARequest(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		alarm := alarmIn(time.Second)
		a.do(alarm)
		a.die()
		pass(2 * time.Second)
		b.do("add 1")
		testkit.Want(t, "the log", b.stored(), "["+alarm+" add 100 add 1]")
	})
}

func TestDeadlineFiresOnceWithNobodyAsking(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		alarm := alarmIn(2 * time.Second)
		a.do(alarm)
		b.hold()
		pass(2*time.Second - 3*moment)
		testkit.Want(t, "the log just before", a.stored(), "["+alarm+"]")
		pass(2 * moment)
		testkit.Want(t, "the log just after", a.stored(), "["+alarm+" add 100]")
		a.wantBoard(100)
	})
}

func TestDeadlineIsTriedEachSecondWhileTheStoreFails(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do(alarmIn(time.Second))
		tries := make(chan int64, 100)
		a.faults.hooks.Store("append", func(context.Context) error {
			tries <- now()
			return errDown
		})
		pass(3*time.Second + moment)
		testkit.Want(t, "the tries", len(tries), 3)
		a.faults.mend("append")
		pass(background.RetryAfter)
		a.wantBoard(100)
	})
}

func TestNoticesSpareReadingTheLog(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do("add 1")
		b.hold()
		reads := b.faults.reads.Load()
		a.do("add 2", "add 3")
		testkit.Must(t, a.store.Publish(t.Context(), logName, "a note"))
		pass(moment)
		testkit.Want(t, "the total", b.peek(), 6)
		testkit.Want(t, "the reads", b.faults.reads.Load(), reads)
		testkit.Want(t, "the listener's publications", b.tried(), "[]")
	})
}

func TestLostNoticesAreMadeUpFor(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do("add 1")
		b.hold()
		b.faults.fail("notice")
		a.do("add 2")
		b.faults.mend("notice")
		a.do("add 3")
		testkit.Want(t, "after a notice that shows a gap", b.peek(), 6)

		b.faults.fail("notice")
		a.do("add 4")
		testkit.Want(t, "after the last is lost", b.peek(), 6)
		pass(checkEvery)
		testkit.Want(t, "after the next check", b.peek(), 10)
	})
}

func TestInboxThatOverflowsCallsForARead(t *testing.T) {
	var in inbox
	for i := range inboxSize + 1 {
		in.put(store.Notice{Entry: store.Entry{Head: store.Head{Len: i + 1}}})
	}
	entries, gap := in.take()
	testkit.Want(t, "entries and gap", fmt.Sprint(len(entries), gap), "0 true")
}

func TestDivergedLogIsReloadedAndPublishedWhole(t *testing.T) {
	for name, log := range map[string][]string{"shorter": {"add 7"}, "as long": {"add 1", "add 6"}, "longer": {"add 1", "add 1", "add 5"}} {
		t.Run(name, func(t *testing.T) {
			onTwoNodes(t, func(t *testing.T, a, _ *node) {
				a.faults.fail("notice")
				a.do("add 1", "add 2")
				a.failOver(log...)
				testkit.Must(t, a.set.Schedule.Remove(t.Context(), id))
				pass(checkEvery)
				testkit.Want(t, "the total", a.peek(), 7)
				testkit.Want(t, "the publications", a.tried(), "[1! 3 7!]")
				testkit.Want(t, "back on the schedule", a.scheduled() > now(), true)
			})
		})
	}
}

func TestDeletedLogEmptiesItsReplicasAndLeavesTheSchedule(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do("add 1")
		a.hold()
		testkit.Must(t, b.set.Delete(t.Context(), id))
		pass(checkEvery)
		testkit.Want(t, "the total", a.peek(), 0)
		pass(reminderTerm)
		testkit.Want(t, "the schedule", a.scheduled(), 0)
		testkit.Want(t, "the publications", a.tried()+b.tried(), "[1!][]")
	})
}

func TestDamagedLogFailsOnlyItsReplica(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do("add 1")
		a.hold()
		testkit.Must(t, a.store.Append(t.Context(), logName, store.Head{}.After([]byte("add 1")), []byte("nonsense")))
		pass(moment)
		for _, n := range []*node{a, b} {
			_, err := n.read()
			testkit.WantError(t, err, "damaged: "+logName)
			testkit.Want(t, "an append finds the damage", errors.Is(n.try("add 2"), store.ErrDamaged), true)
			testkit.Want(t, "the total", n.peek(), 0)
		}
		other := a.set.Hold("other")
		defer other.Release()
		testkit.Must(t, other.Decide(t.Context(), func(*counter, int64) ([]byte, error) { return []byte("end 5"), nil }))

		pass(2 * reminderTerm)
		testkit.Want(t, "the log", a.stored(), "[add 1 nonsense]")
		testkit.Want(t, "the sweep is put off", a.scheduled() > now()+reminderTerm.Milliseconds(), true)
		a.failOver("add 7")
		pass(checkEvery)
		testkit.Want(t, "the total once mended", a.peek(), 7)
	})
}

func TestCrowdThatLooksSharesReadsAndHoldsUpNoDecision(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.hold()
		a.do("add 1")
		pass(moment)
		resume, before := a.faults.stall("read"), a.faults.reads.Load()
		totals := make(chan int64, 1400)
		for range cap(totals) {
			go func() { total, _ := a.read(); totals <- total }()
		}
		pass(moment)
		decided := a.begin("add 1")
		resume()
		testkit.Must(t, <-decided)
		ahead := 0
		for range cap(totals) {
			ahead += int(2 - <-totals)
		}
		testkit.Want(t, "lookers ahead of the decision", ahead, 1)
		testkit.Want(t, "reads", a.faults.reads.Load()-before <= 3, true)
	})
}

func TestScheduleThatIsSilentHoldsUpNoDecision(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.hold()
		a.do("attend 1")
		a.faults.hooks.Store("schedule", func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
		for range 60 {
			pass(time.Second)
			asked := now()
			testkit.Must(t, a.try("attend 1"))
			testkit.Want(t, "the wait", now()-asked, 0)
		}
	})
}
