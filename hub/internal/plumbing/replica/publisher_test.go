package replica

import (
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestOnlyNewsIsPublished(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("add 1", "attend 1", "add 2", "attend 0")
		testkit.Want(t, "the publications", a.tried(), "[1! 3]")
	})
}

func TestPublicationHoldsUpOnlyThoseWhoNeedIt(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("add 1")
		resume := a.faults.stall("publish")
		first, quiet, second := a.begin("add 2"), a.begin("attend 1"), a.begin("add 3")
		boardAfterRead := make(chan int64, 1)
		go func() {
			_, _ = a.read()
			boardAfterRead <- a.board.Load()
		}()
		pass(moment)
		testkit.Want(t, "the total", a.peek(), 6)
		testkit.Want(t, "who is answered", [4]int{len(first), len(quiet), len(second), len(boardAfterRead)}, [4]int{0, 1, 0, 0})
		resume()
		testkit.Must(t, <-second)
		a.wantBoard(6)
		testkit.Must(t, <-first)
		testkit.Must(t, <-quiet)
		testkit.Want(t, "published when the read returns", <-boardAfterRead, 6)
		testkit.Want(t, "the publications", a.tried(), "[1! 3 6]")
	})
}

func TestFailedPublicationIsRetriedWholeUntilDone(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("add 1")
		a.faults.fail("publish")
		a.do("add 2") // the caller tries, and so does the task
		pass(2 * background.RetryAfter)
		a.wantBoard(1)
		a.faults.mend("publish")
		pass(background.RetryAfter)
		a.wantBoard(3)
		pass(checkEvery)
		testkit.Want(t, "the publications", a.tried(), "[1! 3 3! 3! 3! 3!]")
	})
}

func TestPublicationThatHangsIsCutOffAndRetried(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.faults.stall("publish")
		a.do("add 1")
		pass(background.RetryAfter)
		testkit.Want(t, "the publications", a.tried(), "[1! 1!]")
		a.wantBoard(1)
	})
}

func TestSweeperPublishesForANodeThatDied(t *testing.T) {
	for entry, stays := range map[string]bool{"add 2": true, "end 2": false} {
		t.Run(entry, func(t *testing.T) {
			onTwoNodes(t, func(t *testing.T, a, b *node) {
				a.do("add 1")
				a.faults.fail("publish")
				a.do(entry)
				a.die()
				pass(reminderTerm + time.Second)
				testkit.Want(t, "the survivor's publications", b.tried(), "[3!]")
				testkit.Want(t, "on the schedule", b.scheduled() != 0, stays)
			})
		})
	}
}

func TestNodeThatHoldsALogPublishesForANodeThatDied(t *testing.T) {
	onTwoNodes(t, func(_ *testing.T, a, b *node) {
		a.do("add 1")
		b.hold()
		a.faults.fail("publish")
		a.do("add 2")
		a.die()
		pass(4 * reminderTerm)
		b.wantBoard(3)
	})
}

func TestOvertakenPublicationIsPutRight(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.faults.fail("notice")
		a.do("add 1")
		resume := a.faults.stall("publish")
		slow := a.begin("add 2")
		b.do("end 4")
		b.wantBoard(7)
		a.faults.fail("read")
		resume()
		testkit.Must(t, <-slow)
		pass(moment)
		a.wantBoard(3)
		a.faults.mend("read")
		pass(background.RetryAfter)
		a.wantBoard(7)
	})
}
