package packing_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/packing"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// noting is a store of some format, which notes the rooms that it has packed.
type noting struct {
	store.Store
	format int
	mu     sync.Mutex
	codes  []string
}

func (s *noting) Format() int { return s.format }

func (s *noting) PackLog(ctx context.Context, log string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.codes = append(s.codes, strings.TrimPrefix(log, "room/"))
	return s.Store.PackLog(ctx, log)
}

func (s *noting) packed() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(s.codes)))
}

func pack(p *partstest.Parts, format int) *noting {
	s := &noting{Store: p.Store, format: format}
	p.Rooms.OnFinished(partstest.Got(packing.New(p.T.Context(), s, p.Rooms, p.Sweeper, p.Lease, "finished"))(p.T).RaceFinished)
	return s
}

func finish(p *partstest.Parts, code string) {
	p.Create(code, race.Practice)
	p.Play(code, "ada ready, ada play d d, ada stop")
}

func TestRoomIsPackedWithinAMinuteOfItsLastPlayerLeaving(t *testing.T) {
	p := partstest.New(t)
	s := pack(p, store.Format)
	finish(p, "LEFT")
	finish(p, "OPEN")
	p.Create("LIVE", race.Practice)
	open := p.Rooms.Observe("OPEN", nil)
	defer open.Close()
	testkit.Must(t, open.Connect(t.Context(), "ada", func(*visibility.Snapshot) {}))
	p.SweepAfter(time.Minute)
	testkit.Want(t, "packed", fmt.Sprint(s.packed()), "[LEFT]")
	open.Disconnect("ada")
	p.SweepAfter(time.Minute)
	testkit.Want(t, "packed", fmt.Sprint(s.packed()), "[LEFT OPEN]")
	testkit.Want(t, "left to do", p.Store.Holds("packing"), "")
}

func TestAnotherNodePacksForOneThatHasDied(t *testing.T) {
	p := partstest.New(t)
	other := p.Other()
	pack(p, store.Format)
	s := pack(other, store.Format)
	finish(p, "ROOM")
	p.Stop()
	other.SweepAfter(time.Minute)
	testkit.Want(t, "packed", fmt.Sprint(s.packed()), "[ROOM]")
}

func TestOlderStoreIsPackedOnceItsOlderNodesHaveGone(t *testing.T) {
	const rooms = 250
	p := partstest.New(t)
	var finishing sync.WaitGroup
	for i := range rooms {
		finishing.Go(func() {
			finish(p, fmt.Sprint("OLD", i))
			testkit.Must(t, p.Store.Add(t.Context(), "finished", store.Member{Name: fmt.Sprint("OLD", i), Score: int64(i / 120)}))
		})
	}
	finishing.Wait()
	testkit.Must(t, p.Store.Add(t.Context(), "finished", store.Member{Name: "DELETED"}))
	testkit.Must(t, p.Store.Add(t.Context(), "nodes", store.Member{Name: "OLDER234", Score: p.Lease.Now() + (90 * time.Second).Milliseconds()}))
	first := p.Other()
	s := pack(first, 1)
	finish(first, "NEW")
	first.SweepAfter(time.Minute)
	testkit.Want(t, "packed beside an older node", len(s.packed()), 0)
	testkit.Want(t, "queued", p.Store.Members("packing"), "NEW")

	first.Stop()
	next := p.Other()
	s = pack(next, store.Format)
	testkit.Eventually(t, "all is done", func() bool {
		next.SweepAfter(10 * time.Second)
		return p.Store.Holds("packing") == ""
	})
	testkit.Want(t, "packed", len(s.packed()), rooms+1)
}
