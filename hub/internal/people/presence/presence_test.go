package presence_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/people/presence"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type node struct {
	*partstest.Parts
	*presence.Presence
}

func on(p *partstest.Parts) node { return node{p, presence.New(p.Store, p.Runner, p.Sweeper, p.Lease)} }

type member struct {
	*presence.Member
	*partstest.Socket
	leave func()
}

func (n node) join(watching bool) member { return n.joinAs("", watching) }

func (n node) joinAs(player string, watching bool) member {
	s := partstest.NewSocket(n.T)
	m := presence.NewMember(s.Out, player)
	m.SetWatching(watching)
	n.Join(n.T.Context(), "ROOM", m)
	leave := sync.OnceFunc(m.Leave)
	n.T.Cleanup(leave)
	return member{m, s, leave}
}

// await lets the nodes count, and waits until a member is told.
func (n node) await(m member, count int) {
	n.T.Helper()
	n.Clock.Advance(time.Second)
	m.Await("watching", func(message partstest.Message) bool { return message.Count == count })
}

func (n node) count() int { return partstest.Got(n.Count(n.T.Context(), "ROOM"))(n.T) }

func TestWatchersAreCountedAcrossNodes(t *testing.T) {
	one := on(partstest.New(t))
	two := on(one.Other())
	racer, near, far := one.join(false), one.join(true), two.join(true)
	two.join(true)
	one.await(racer, 3)
	testkit.Want(t, "the member's count", racer.Count(), 3)
	testkit.Want(t, "the count on a node with no members", on(one.Other()).count(), 3)
	far.leave()
	one.await(racer, 2)
	near.SetWatching(false)
	one.await(racer, 1)
}

func TestOnePersonCountsOnceInAnyTabsOnAnyNodes(t *testing.T) {
	one := on(partstest.New(t))
	two := on(one.Other())
	racer := one.join(false)
	tabs := []member{one.joinAs("ada", true), one.joinAs("ada", true), two.joinAs("ada", true), two.joinAs("bo", true), two.join(true)}
	one.PassUntil(time.Second, "both nodes have stored theirs", func() bool { return len(strings.Fields(one.Store.Holds("watchers/"))) == 2 })
	testkit.Want(t, "the count", one.count(), 3)
	testkit.Eventually(t, "the members are told", func() bool { return racer.Count() == 3 })
	for _, tab := range append(tabs, racer) {
		tab.leave()
	}
	testkit.Want(t, "left behind", one.Store.Holds("watchers/")+one.Store.Holds("watching/"), "")
}

func TestOneWhoTakesASeatAtOnceIsNeverCounted(t *testing.T) {
	n := on(partstest.New(t))
	writes, m := n.Store.Writes("watching/"), n.join(true)
	n.Clock.Advance(299 * time.Millisecond)
	m.SetWatching(false)
	n.Clock.Advance(time.Second)
	m.leave()
	testkit.Want(t, "writes", writes(), "")
}

func TestNothingIsLeftAfterTheLastMember(t *testing.T) {
	n := on(partstest.New(t))
	m := n.join(true)
	n.await(m, 1)
	m.leave()
	testkit.Want(t, "counts", n.Store.Holds("watching/"), "")
	n.SweepAfter(time.Minute)
	testkit.Want(t, "stored", n.Store.Holds("watch"), "")
}

func TestCountIsWithdrawnOnceAnOutageEnds(t *testing.T) {
	n := on(partstest.New(t))
	m := n.join(true)
	n.await(m, 1)
	down := n.Store.Fail("watching/")
	m.leave()
	down.End()
	n.PassUntil(time.Second, "the count is gone", func() bool { return n.count() == 0 })
}

func TestCountIsWithdrawnAlthoughItsFallToZeroWasNotStored(t *testing.T) {
	n := on(partstest.New(t))
	m := n.join(true)
	n.await(m, 1)
	down := n.Store.FailWrites("watching/")
	m.SetWatching(false)
	n.Clock.Advance(time.Second)
	testkit.Receive(t, down.Met)
	down.End()
	m.leave()
	testkit.Want(t, "the count", n.count(), 0)
}

func TestDeadNodesCountGoesAlthoughNobodyLooks(t *testing.T) {
	one := on(partstest.New(t))
	two := on(one.Other())
	two.await(two.joinAs("ada", true), 1)
	two.Stop()
	testkit.Want(t, "counts", one.Store.Members("watching/ROOM"), two.Lease.Node)
	testkit.Eventually(t, "nothing is left", func() bool {
		one.SweepAfter(time.Minute)
		return one.Store.Holds("watch") == ""
	})
}

func TestLiveNodesCountOutlastsThePruning(t *testing.T) {
	n := on(partstest.New(t))
	n.await(n.join(true), 1)
	n.SweepAfter(time.Minute)
	testkit.Want(t, "stored", n.Store.Holds("watch"), "watched watching/ROOM")
}

func TestNodeThatWasTakenForDeadPutsItsCountBack(t *testing.T) {
	n := on(partstest.New(t))
	n.await(n.join(true), 1)
	testkit.Must(t, n.Store.Remove(t.Context(), "watching/ROOM", n.Lease.Node))
	n.PassUntil(30*time.Second, "the count is back", func() bool { return n.count() == 1 })
}

func TestForgetRemovesEveryNodesCount(t *testing.T) {
	n := on(partstest.New(t))
	for _, name := range []string{n.Lease.Node, n.Other().Lease.Node} {
		testkit.Must(t, n.Store.Add(t.Context(), "watching/ROOM", store.Member{Name: name, Score: 2}))
	}
	testkit.Want(t, "the count", n.count(), 4)
	testkit.Must(t, n.Forget(t.Context(), "ROOM"))
	testkit.Want(t, "counts", n.Store.Holds("watching/"), "")
}
