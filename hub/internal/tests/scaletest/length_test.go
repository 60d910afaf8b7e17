//go:build unix

package scaletest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"syscall"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// presetStore has the same records in every log, which spares a sync for each.
type presetStore struct {
	store.Store
	records [][]byte
}

func (s presetStore) Read(_ context.Context, _ string, from store.Head) ([]store.Entry, error) {
	return store.Unseal(from, s.records[max(from.Len-1, 0):])
}

// longGame is the log of a game that draws for half its length, and undoes it all.
func longGame(t testing.TB, now int64, moves int) (records [][]byte) {
	room, head := race.New(race.DealSeed), store.Head{}
	add := func(event *race.Event, err error) {
		testkit.Must(t, err)
		event.At = now
		_, err = room.Apply(event)
		data, unencoded := event.Encode()
		testkit.Must(t, errors.Join(err, unencoded))
		head = head.After(data)
		records = append(records, store.Entry{Head: head, Data: data}.Record())
	}
	add(race.Create(practiceSetup("ada")), nil)
	add(room.As("ada").SetReady(true))
	add(room.Due(now, testkit.AlwaysUp{Since: now}), nil)
	for n := range moves {
		add(room.As("ada").Move(n+1, []string{"d", "u"}[n/(moves/2)], ""))
	}
	return records
}

// loader gives a function that has a node load a game that it has not seen.
func loader(t testing.TB, moves int) func() {
	clock := clockwork.NewFakeClockAt(time.Now())
	s := presetStore{storetest.File(t, t.TempDir()), longGame(t, clock.Now().UnixMilli(), moves)}
	n, err := node.Start(t.Context(), node.Config{Store: s, Log: slog.Default(), Clock: clock, Deal: race.DealSeed, Timeouts: nodetest.Patient})
	testkit.Must(t, err)
	t.Cleanup(n.Close)
	return func() {
		testkit.Must(t, n.Rooms.Read(t.Context(), roomcode.New(), func(room *race.Room) error {
			if seat := room.Seats[0]; seat.N() != moves || seat.Game.Position() != room.Start() {
				return fmt.Errorf("%d moves were loaded, or not all were undone", seat.N())
			}
			return nil
		}))
	}
}

// processorTime is the least that work takes in a few tries. Unlike time on the
// clock, it does not grow when the machine is busy.
func processorTime(t *testing.T, work func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		testkit.Must(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	least := time.Duration(math.MaxInt64)
	for range 3 {
		before := used()
		work()
		least = min(least, used()-before)
	}
	return least
}

func TestLongestGameLoadsAndUndoesInLinearTime(t *testing.T) {
	const parts = 20 // so a cost that grows with the square would be 20 times as high
	loadPart := loader(t, rules.MaxMoves/parts)
	inParts := processorTime(t, func() {
		for range parts {
			loadPart()
		}
	})
	if whole := processorTime(t, loader(t, rules.MaxMoves)); whole > 4*inParts {
		t.Errorf("one game of %d moves takes %v, and as many moves in %d games %v", rules.MaxMoves, whole, parts, inParts)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, moves := range []int{1000, 5000, rules.MaxMoves} {
		b.Run(fmt.Sprint(moves, " moves"), func(b *testing.B) {
			load := loader(b, moves)
			for b.Loop() {
				load()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*moves), "ns/move")
		})
	}
}
