package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

func TestSolvePrintsALineThatWins(t *testing.T) {
	status, stdout, stderr := call(t, "", "solve", "--json", "--timeout", "1h", "--variant", "canfield", "  C ", "a")
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if status != 0 || len(lines) != 2 {
		t.Fatalf("status %d, printed %q and %q", status, stdout, stderr)
	}
	var solved solvedSeed
	if err := json.Unmarshal([]byte(lines[0]), &solved); err != nil {
		t.Fatal(err)
	}
	start := rules.Deal(rules.Canfield, rules.Shuffle(rules.Canfield, "c"))
	if solved.Seed != "c" || solved.Verdict != solver.Won || movesToWin(start, solved.Moves) != len(solved.Moves) {
		t.Errorf("not a win of seed c: %s", lines[0])
	}
	if want := `{"seed":"a","verdict":"lost","moves":[]}`; lines[1] != want {
		t.Errorf("got %s, want %s", lines[1], want)
	}
}

func TestSolveAndSurveyCalls(t *testing.T) {
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"solve vec-0 --timeout 1h", 0, `Double Canfield, seed "vec-0": won in `},
		{"solve --variant canfield --timeout 1h a", 0, "lost: no sequence"},
		{"solve --timeout 1ns vec-0", 0, "unknown after 1ns"},
		{"solve", 2, "at least one seed"},
		{"solve a " + strings.Repeat("x", 65), 2, "seed 2: the seed has 65 characters"},
		{"solve --variant klondike a", 2, "unknown variant"},
		{"solve --timeout 0 a", 2, "--timeout must"},
		{"survey --deals 3 --budget 1", 0, "unknown  3      100.0%"},
		{"survey 100", 2, "flags only"},
		{"survey --deals 0", 2, "--deals must"},
		{"survey --workers 0", 2, "--workers must"},
		{"survey --budget -1", 2, "--budget must"},
		{"survey --prefix " + strings.Repeat("x", 62), 2, "--prefix: "},
	} {
		status, printed, stderr := call(t, "", strings.Fields(c.line)...)
		if c.status != 0 {
			printed = stderr
		}
		if status != c.status || !strings.Contains(printed, c.want) {
			t.Errorf("%s: status %d, printed %q; want %d and %q", c.line, status, printed, c.status, c.want)
		}
	}
}
