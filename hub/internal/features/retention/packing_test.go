package retention_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/retention"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

// noting is a store that notes the rooms that it has packed.
type noting struct {
	store.Store
	mu    sync.Mutex
	codes []string
}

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

func pack(p *partstest.Parts) *noting {
	s := &noting{Store: p.Store}
	p.Rooms.OnFinished(retention.New(s, p.Rooms, p.Sweeper, p.Lease.Now, 0).RaceFinished)
	return s
}

func finish(p *partstest.Parts, code string) {
	p.Create(code, model.Practice)
	p.Play(code, "ada ready, ada play d d, ada stop")
}

func TestRoomIsPackedWithinAMinuteOfItsLastPlayerLeaving(t *testing.T) {
	p := partstest.New(t)
	s := pack(p)
	finish(p, "LEFT")
	finish(p, "OPEN")
	p.Create("LIVE", model.Practice)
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
	pack(p)
	s := pack(other)
	finish(p, "ROOM")
	p.Stop()
	other.SweepAfter(time.Minute)
	testkit.Want(t, "packed", fmt.Sprint(s.packed()), "[ROOM]")
}
