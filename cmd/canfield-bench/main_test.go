package main

import (
	"os"
	"os/exec"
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

// The work is tiny, and its figures mean nothing: this shows only that every
// trial runs to its end, with each move answered and seen.
func TestEveryRowIsMeasured(t *testing.T) {
	if _, err := exec.LookPath("redis-server"); err != nil && os.Getenv("CANFIELD_TEST_ALL") == "" {
		t.Skip("redis-server is not installed")
	}
	const brief = 40 * time.Millisecond
	p := plan{runs: 1, only: regexp.MustCompile(""), sizes: sizes{
		rooms: 4, fewRooms: 2, spectators: 30, racers: 10, seats: 10, ladder: []int{1, 2}, early: 10, late: 300, entries: 1,
		period: brief, window: 2 * brief, step: brief, pageWindow: brief,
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

func TestTableJudgesMedians(t *testing.T) {
	f := figures{"ours": {9, 3, 2.5}, "theirs": {4, 4}}
	var table strings.Builder
	printTable(&table, []row{
		{"just", "ms", "ours", "peer", "theirs", atMost(0.75)},
		{"short", "ms", "ours", "peer", "theirs", atLeast(1.25)},
		{"uneven", "ms", "ours", "peer", "theirs", atMost(0.75).inEveryRun(2)},
		{"alone", "", "theirs", "", "", under(4)},
		{"not run", "", "ours", "peer", "missing", atMost(1)},
	}, f)
	_, got, _ := strings.Cut(table.String(), "---|\n")
	want := `| just | 3 ms (2.5–9) | peer: 4 ms | 0.75 | ≤ 0.75 × | met |
| short | 3 ms (2.5–9) | peer: 4 ms | 0.75 | ≥ 1.25 × | **missed** |
| uneven | 3 ms (2.5–9) | peer: 4 ms | 0.75 (0.75–2.25) | ≤ 0.75 ×, and 2 in every run | **missed** |
| alone | 4 |  |  | < 4 | **missed** |
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSkippedMovesCountAsLateAsTheBoardThatShowsThem(t *testing.T) {
	s, r := new(site), &room{players: make([]*client, pair)}
	r.players[1] = new(client)
	r.players[1].dueAt(1).Store(int64(-time.Hour))
	c := &client{site: s, room: r, seat: spectator}
	c.inside.Store(true)
	if err := c.saw(1, []byte(`{"seat":1,"n":2}`)); err != nil {
		t.Fatal(err)
	}
	if lags := s.tally.waits[watcher]; len(lags) != 2 || p99(lags) < time.Hour {
		t.Errorf("the lags are %v", lags)
	}
}
