package replica

import (
	"fmt"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// leaving is the longest that a replica stays after its last hold.
const leaving = linger + checkEvery + moment

func (n *node) wantInMemory(replicas int) {
	n.Helper()
	testkit.Want(n, "replicas and watches", [2]int{n.set.Len(), int(n.faults.watches.Load())}, [2]int{replicas, replicas})
}

func TestLogThatDoesNotExistLeavesNothingBehind(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		_, err := a.read()
		testkit.Must(t, err)
		a.wantInMemory(0)
		testkit.Want(t, "the schedule", a.scheduled(), 0)
	})
}

func TestReplicaLingersAndThenLeavesNothingBehind(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, _ *node) {
		a.do("end 1")
		testkit.Want(t, "the schedule", a.scheduled(), 0)
		pass(linger - time.Second)
		a.wantInMemory(1)
		pass(checkEvery + time.Second)
		a.wantInMemory(0)
		reads := a.faults.reads.Load()
		pass(2 * reminderTerm)
		testkit.Want(t, "the reads since", a.faults.reads.Load()-reads, 0)
	})
}

func TestHeldReplicaStaysAndKeepsSweepersAway(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do("add 1")
		a.hold()
		reads := a.faults.reads.Load()
		pass(20 * checkEvery)
		a.wantInMemory(1)
		testkit.Want(t, "the holder's reads", a.faults.reads.Load()-reads, 20)
		testkit.Want(t, "the publications", a.tried()+b.tried(), "[1!][]")
	})
}

func TestReplicaThatIsHeldAsItLeavesStays(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do(alarmIn(time.Hour))
		resume := a.faults.stall("schedule")
		pass(linger + time.Second)
		defer a.set.Hold(id).Release()
		resume()
		pass(moment)
		a.wantInMemory(1)
		b.do("add 1")
		testkit.Want(t, "the total", a.peek(), 1)
	})
}

func TestUnattendedLogIsParkedUntilItsDeadline(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		alarm := alarmIn(5 * time.Minute)
		a.do(alarm)
		pass(leaving)
		a.wantInMemory(0)
		testkit.Want(t, "the schedule", fmt.Sprint("alarm ", a.scheduled()), alarm)
		a.die()
		pass(5*time.Minute - leaving - time.Second)
		testkit.Want(t, "the reads while it is parked", b.faults.reads.Load(), 0)
		pass(2 * time.Second)
		b.wantBoard(100)
	})
}

func TestLogThatNeedsLookingAfterIsNotParked(t *testing.T) {
	for _, entry := range []string{"attend 1", "add 1"} {
		t.Run(entry, func(t *testing.T) {
			onTwoNodes(t, func(_ *testing.T, a, _ *node) {
				a.faults.fail("publish")
				a.do(alarmIn(time.Hour), entry)
				pass(leaving)
				a.wantInMemory(0)
				a.wantSweepSoon()
			})
		})
	}
}

func (w *world) wantSweepSoon() {
	w.Helper()
	if at := w.scheduled(); at == 0 || at > now()+reminderTerm.Milliseconds() {
		w.Fatalf("the next sweep is in %v", time.Duration(at-now())*time.Millisecond)
	}
}

func TestAppendUnparksALogThatAnotherNodeParked(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do(alarmIn(time.Hour))
		b.hold()
		pass(leaving)
		testkit.Want(t, "parked", a.scheduled() > now()+reminderTerm.Milliseconds(), true)
		b.do("add 1")
		b.wantSweepSoon()
	})
}

func TestEntryThatComesAsALogIsParkedKeepsItsReminder(t *testing.T) {
	for _, entry := range []string{"add 1", "end 1"} {
		t.Run(entry, func(t *testing.T) {
			onTwoNodes(t, func(_ *testing.T, a, b *node) {
				a.do(alarmIn(time.Hour))
				resume := a.faults.stall("schedule")
				pass(linger + time.Second)
				b.faults.fail("publish")
				b.do(entry)
				b.die()
				resume()
				pass(moment)
				a.wantInMemory(0)
				a.wantSweepSoon()
			})
		})
	}
}

func TestDeadlineThatIsStoredJustAfterALogIsParkedStillFires(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do(alarmIn(time.Hour))
		pass(linger - time.Second)
		_, err := b.read()
		testkit.Must(t, err)
		pass(moment)
		resume := b.faults.stall("append")
		slow := b.begin(alarmIn(20 * time.Second))
		pass(2 * time.Second)
		a.wantInMemory(0)
		resume()
		testkit.Must(t, <-slow)
		pass(4 * reminderTerm)
		b.wantBoard(100)
	})
}

func TestFailoverThatIsFoundAsAReplicaLeavesIsPublished(t *testing.T) {
	onTwoNodes(t, func(_ *testing.T, a, _ *node) {
		alarm := alarmIn(time.Hour)
		a.faults.fail("notice")
		a.do(alarm, "add 1", "add 2")
		pass(linger - time.Second)
		a.failOver(alarm, "add 1")
		pass(4 * reminderTerm)
		a.wantBoard(1)
	})
}

func TestDeadlineSoonAfterAReplicaLeavesFiresOnTime(t *testing.T) {
	onTwoNodes(t, func(_ *testing.T, a, _ *node) {
		a.do(alarmIn(20 * time.Second))
		pass(leaving)
		a.wantInMemory(0)
		pass(21*time.Second - leaving)
		a.wantBoard(100)
	})
}

func TestNodeThatOnlyReadsWritesNothing(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *node) {
		a.do(alarmIn(time.Hour))
		pass(leaving)
		parked := a.scheduled()
		b.hold()
		pass(2 * reminderTerm)
		testkit.Want(t, "the schedule", a.scheduled(), parked)
		testkit.Want(t, "its publications", b.tried(), "[]")
	})
}
