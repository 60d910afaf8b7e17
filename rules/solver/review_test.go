package solver

import (
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/rules"
)

const testBudget = 20_000

func mustReview(t *testing.T, start rules.Position, played []rules.Move, budget int) Finding {
	t.Helper()
	finding, err := Review(t.Context(), start, played, budget)
	if err != nil {
		t.Fatal(err)
	}
	if finding.Winnable >= 0 && !wins(*after(t, start, played[:finding.Winnable]), finding.Line) {
		t.Fatalf("the line of %+v does not win", finding)
	}
	return finding
}

func TestReviewFindsTheFatalMove(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		for n := range 40 {
			start := testDeal(v, n)
			played := PlayOut(start, Weak, 0)
			if wins(start, played) || Solve(t.Context(), start, 1000).Verdict != Won {
				continue
			}
			finding := mustReview(t, start, played, testBudget)
			if finding.Next != Lost {
				continue
			}
			fatal := finding.Winnable
			if got := Solve(t.Context(), *after(t, start, played[:fatal+1]), 0).Verdict; got != Lost {
				t.Errorf("deal %d: %s after the fatal move", n, got)
			}

			// Taking the fatal move back and making it again moves the mark on.
			retried := slices.Concat(played[:fatal+1], []rules.Move{rules.Undo}, played[fatal:])
			if got := mustReview(t, start, retried, testBudget); got.Winnable != fatal+2 || got.Next != Lost {
				t.Errorf("deal %d: %+v, want a loss after %d moves", n, got, fatal+2)
			}
			if got := mustReview(t, start, retried[:fatal+2], testBudget); got.Winnable != fatal+2 || got.Next != Won {
				t.Errorf("deal %d: %+v, want the last position to be winnable", n, got)
			}
			return
		}
		t.Error("no game had a proven fatal move")
	})
}

func TestReviewSaysWhatItCannotProve(t *testing.T) {
	draws := []rules.Move{rules.Draw, rules.Draw}
	if got := mustReview(t, testDeal(rules.Double, 0), draws, 10); got.Winnable != -1 || got.Next != Unknown || got.Line != nil {
		t.Errorf("with a tiny budget: %+v", got)
	}
	n := 0
	for Solve(t.Context(), testDeal(rules.Canfield, n), 1000).Verdict != Lost {
		n++
	}
	if got := mustReview(t, testDeal(rules.Canfield, n), draws, 0); got.Winnable != -1 || got.Next != Lost {
		t.Errorf("of a lost deal: %+v", got)
	}
}

func TestReviewRefusesAnIllegalGame(t *testing.T) {
	_, err := Review(t.Context(), testDeal(rules.Double, 0), []rules.Move{rules.Draw, rules.Undo, rules.Undo}, testBudget)
	if err == nil || !strings.Contains(err.Error(), "move 3, u: ") {
		t.Errorf("got %v", err)
	}
}
