package migration

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// beat is an old node's heartbeat, some time from now.
func beat(t *testing.T, s store.Store, in time.Duration) {
	testkit.Must(t, s.Add(t.Context(), nodesSet, store.Member{Name: "2-OLDNODE2", Score: time.Now().Add(in + leaseTerm).UnixMilli()}))
}

func TestOldNodesLeaseIsRefusedOrWaitedOut(t *testing.T) {
	const never = time.Hour
	for name, c := range map[string]struct {
		lastBeat, nextBeat, takes time.Duration
		refused                   bool
	}{
		"it runs":                         {0, 3 * time.Second, 3 * time.Second, true},
		"it runs, after a store's outage": {-time.Minute, 5 * time.Second, 5 * time.Second, true},
		"its lease goes on holding":       {time.Minute, never, 13 * time.Second, true},
		"it has just stopped":             {-time.Second, never, 11 * time.Second, false},
		"it stopped long ago":             {-time.Hour, never, leastWatch, false},
		"the clock was set back":          {time.Hour, never, leastWatch, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := oldFile(t)
				beat(t, s, c.lastBeat)
				defer time.AfterFunc(c.nextBeat, func() { beat(t, s, 0) }).Stop()
				want, began := describe(t, s), time.Now()
				err := Shared(t.Context(), s, quiet)
				if c.refused {
					testkit.WantError(t, err, "stop every such node")
				} else {
					testkit.Must(t, err)
					want = wantMigrated
				}
				testkit.Want(t, "the wait", time.Since(began).Truncate(time.Second), c.takes)
				testkit.Want(t, "the store", describe(t, s), want)
			})
		})
	}
}

func TestOldNodeThatWakesMeanwhileStopsTheMigrationAndLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := oldFile(t)
		var writes atomic.Int64
		err := Shared(t.Context(), storetest.BeforeWrites(s, func() error {
			if writes.Add(1) != 12 {
				return nil
			}
			beat(t, s, 0)
			return s.Add(t.Context(), "games2/cy", store.Member{Name: "late"})
		}), quiet)
		testkit.WantError(t, err, "stop every such node")
		testkit.Must(t, Shared(t.Context(), s, quiet))
		testkit.Want(t, "its result", strings.Contains(describe(t, s), "games/cy [{late 0}]"), true)
	})
}

func TestAnotherNodeFinishesForOneThatIsKilledAtAnyWrite(t *testing.T) {
	for writes, killed := 0, true; killed; writes++ {
		synctest.Test(t, func(t *testing.T) {
			s := oldFile(t)
			killed = errors.Is(Shared(t.Context(), storetest.Killed(s, writes), quiet), storetest.ErrKilled)
			testkit.Must(t, Shared(t.Context(), s, quiet))
			testkit.Want(t, fmt.Sprint("the store, killed after writes: ", writes), describe(t, s), wantMigrated)
		})
	}
}

// slowScans has each step take longer than a lock lasts.
type slowScans struct{ store.Store }

func (s slowScans) Scan(ctx context.Context, kind store.Kind, prefix string, visit func([]string) error) error {
	time.Sleep(2 * takeOverAfter)
	return s.Store.Scan(ctx, kind, prefix, visit)
}

func TestSecondNodeWaitsHoweverLongTheFirstTakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := oldFile(t)
		var first sync.WaitGroup
		first.Go(func() { testkit.Must(t, Shared(t.Context(), slowScans{s}, quiet)) })
		time.Sleep(time.Second)
		testkit.Must(t, Shared(t.Context(), storetest.Killed(s, 0), quiet))
		testkit.Want(t, "the store", describe(t, s), wantMigrated)
		first.Wait()
	})
}

// frozen is the store of a process that stops just after it has read a player's results, until it is thawed.
type frozen struct {
	store.Store
	thawed  chan struct{}
	stopped atomic.Bool
}

func (f *frozen) Range(ctx context.Context, set string, skip, limit int) ([]store.Member, error) {
	members, err := f.Store.Range(ctx, set, skip, limit)
	if set == "games2/bo" {
		f.stopped.Store(true)
		<-f.thawed
	}
	return members, err
}

func (f *frozen) SwapMark(ctx context.Context, old, mark string) error {
	if f.stopped.Load() {
		<-f.thawed
	}
	return f.Store.SwapMark(context.WithoutCancel(ctx), old, mark)
}

func TestFrozenNodeThatWakesUndoesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := oldFile(t)
		sleeper := &frozen{Store: s, thawed: make(chan struct{})}
		var first sync.WaitGroup
		first.Go(func() { testkit.Must(t, Shared(t.Context(), sleeper, quiet)) })
		time.Sleep(time.Second)
		testkit.Must(t, Shared(t.Context(), s, quiet))
		testkit.Must(t, s.Remove(t.Context(), "games/bo", "goal")) // he deletes his player
		want := describe(t, s)
		close(sleeper.thawed)
		first.Wait()
		testkit.Want(t, "the store", describe(t, s), want)
	})
}

func TestNodesThatStartAtOnceMigrateARedisOrAClusterWithTheLeastRights(t *testing.T) {
	least, more := storetest.DocumentedRights(t)
	for name, servers := range map[string]testkit.Cluster{"one": {testkit.StartRedis(t)}, "cluster": testkit.Setup{}.StartCluster(t)} {
		t.Run(name, func(t *testing.T) {
			rights := least
			if len(servers) > 1 {
				rights = slices.Concat(least, more)
			}
			storetest.Grant(rights, servers...)
			url := storetest.AsUser(servers[0].URL())
			s := makeOld(t, storetest.Redis(t, url))
			var nodes sync.WaitGroup
			for _, own := range []store.Store{s, storetest.Redis(t, url), storetest.Redis(t, url)} {
				nodes.Go(func() {
					if err := Shared(t.Context(), own, quiet); err != nil {
						t.Error(err)
					}
				})
			}
			nodes.Wait()
			testkit.Want(t, "the store", describe(t, s), wantMigrated)
		})
	}
}
