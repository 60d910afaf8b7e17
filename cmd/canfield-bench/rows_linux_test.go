package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test's own program be the peer, as the benchmark's is.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == peerCommand {
		main()
	}
	m.Run()
}

// The work is tiny, and its figures mean nothing: this shows only that every trial runs to its
// end, with each move answered and seen. The trials read /proc, which only Linux has.
func TestEveryRowIsMeasured(t *testing.T) {
	if os.Getenv("CANFIELD_TEST_ALL") == "" { // as testkit.OnlyInAll, which this module cannot import
		t.Skip("only in .ci/test --all: the benchmark")
	}
	const brief = 40 * time.Millisecond
	p := plan{runs: 1, only: regexp.MustCompile(""), sizes: sizes{
		rooms: 4, spectators: 30, racers: 10, seats: 10, ladder: []int{1, 2},
		period: brief, window: 2 * brief, step: brief,
	}}
	var table, progress strings.Builder
	if err := p.report(t.Context(), &table, &progress); err != nil {
		t.Fatalf("%v\n%s", err, &progress)
	}
	for _, r := range p.rows() {
		if !strings.Contains(table.String(), "| "+r.work+" |") {
			t.Errorf("no row for %q in\n%s", r.work, &table)
		}
	}
	// Centrifuge skips nothing: each move goes to 2 players and 30 spectators.
	if !strings.Contains(table.String(), "| centrifuge: 32 |") {
		t.Errorf("the messages are miscounted in\n%s", &table)
	}
}
