package main

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/rules"
)

func TestSurveyDoesNotDependOnItsWorkers(t *testing.T) {
	table := func(workers string) string {
		status, stdout, stderr := call(t, "", "survey", "--variant", "canfield", "--deals", "4", "--timeout", "1h",
			"--budget", "2000", "--shorten", "--grades", "--bots", "--workers", workers)
		if status != 0 || stderr != "" {
			t.Fatalf("status %d, printed %q", status, stderr)
		}
		_, table, _ := strings.Cut(stdout, "\n\n")
		return table
	}
	one, three := table("1"), table("3")
	if one != three || !strings.Contains(one, "hard, of won") || !strings.Contains(one, "strong bot wins") {
		t.Errorf("one worker:\n%s\nthree:\n%s", one, three)
	}
}

func TestAnInterruptedSurveyKeepsItsFinishedDeals(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s := survey{searchFlags: searchFlags{rules.Double, time.Hour}, deals: 100, workers: 1}
	if deals := s.run(ctx, interrupt); len(deals) != 1 {
		t.Errorf("kept %d deals, want 1", len(deals))
	}
}

func TestWilsonInterval(t *testing.T) {
	for _, c := range []struct {
		count, total int
		low, high    float64
	}{
		{50, 100, 0.4038, 0.5962},
		{0, 10, 0, 0.2775},
		{10, 10, 0.7225, 1},
	} {
		if low, high := wilsonInterval(c.count, c.total); math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 {
			t.Errorf("%d of %d: %.4f to %.4f, want %v to %v", c.count, c.total, low, high, c.low, c.high)
		}
	}
}
