package boltstore

import (
	"bytes"
	"flag"
	"fmt"
	"log/slog"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var megabytes = flag.Int("megabytes", 16, "how much TestMoveCostsNoMoreAfterManyPagesAreFreed frees, and BenchmarkOpen stores")

// bytesOfAMove is what the library writes for one, less the page of its header.
func bytesOfAMove(t *testing.T, s store.Store, log string) int64 {
	const moves = 50
	written := func() int64 { return new(s.(*boltStore).db.Stats().TxStats).GetPageAlloc() }
	before, head, move := written(), store.Head{}, []byte("1798200090000 1 wf")
	for range moves {
		testkit.Must(t, s.Append(t.Context(), log, head, move))
		head = head.After(move)
	}
	return (written() - before) / moves
}

// fill stores logs that take about a megabyte of pages each.
func fill(t testing.TB, s store.Store) {
	entries := make([][]byte, 2000)
	for i := range entries {
		entries[i] = bytes.Repeat([]byte("x"), 220)
	}
	for i := range *megabytes {
		testkit.Must(t, s.PutLog(t.Context(), fmt.Sprint("log", i), entries))
	}
}

func TestMoveCostsNoMoreAfterManyPagesAreFreed(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	fill(t, s)
	before := bytesOfAMove(t, s, "before")
	for i := range *megabytes {
		testkit.Must(t, s.PackLog(t.Context(), fmt.Sprint("log", i)))
	}
	after := bytesOfAMove(t, s, "after")
	t.Logf("a move writes %d bytes before packing, and %d after", before, after)
	testkit.Want(t, "it writes no more", after <= before, true)
}

func BenchmarkOpen(b *testing.B) {
	dir := b.TempDir()
	s := mustOpen(b, dir)
	fill(b, s)
	testkit.Must(b, s.Close())
	for b.Loop() {
		s, err := Open(dir, slog.Default())
		b.StopTimer()
		testkit.Must(b, err)
		testkit.Must(b, s.Close())
		b.StartTimer()
	}
}
