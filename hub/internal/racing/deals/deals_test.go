package deals

import (
	"context"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestSecretDealsCanBeWonAndHaveTheGradeAskedFor(t *testing.T) {
	dealer := NewDealer(testkit.Patience)
	for variant, difficulty := range map[rules.Variant]string{rules.Double: "hard", rules.Canfield: "", rules.CanfieldEasy: "easy"} {
		deal, err := dealer.For(t.Context(), race.Options{Variant: variant, Difficulty: difficulty})
		if err != nil {
			t.Fatal(err)
		}
		line, err := dealer.WinningLine(t.Context(), variant, deal.Seed)
		if err != nil {
			t.Fatal(err)
		}
		position := race.DealSeed(variant, deal.Seed)
		if grade := string(solver.Grade(position)); deal.Difficulty != grade || (difficulty != "" && grade != difficulty) {
			t.Errorf("%s: asked for %q, and got %+v, which is %s", variant, difficulty, deal, grade)
		}
		for _, m := range line {
			if err := position.Play(m); err != nil {
				t.Fatal(err)
			}
		}
		if !position.Won() {
			t.Errorf("%s: the line does not win %s", variant, deal.Seed)
		}
	}
}

func TestChosenSeedsAreKeptAndLabelled(t *testing.T) {
	for seed, verdict := range map[string]string{"vec café 60": "won", "vec-5": "lost"} {
		deal, err := NewDealer(testkit.Patience).For(t.Context(), race.Options{Variant: rules.Canfield, Seed: seed})
		if err != nil || deal.Seed != seed || deal.Verdict != verdict {
			t.Errorf("%s: got %+v, %v; want %s", seed, deal, err, verdict)
		}
	}
}

func TestChosenSeedIsPlayedUnlabelledWhileTheSolverIsBusy(t *testing.T) {
	dealer := NewDealer(testkit.Patience)
	dealer.Work = NewQueue(0, 0)
	deal, err := dealer.For(t.Context(), race.Options{Variant: rules.Double, Seed: "vec-0"})
	if want := (race.Deal{Seed: "vec-0", Verdict: "unknown"}); deal != want || err != nil {
		t.Errorf("got %+v, %v", deal, err)
	}
}

func TestQueueRunsOneJobAtATimeAndIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, started, finish := NewQueue(1, 1), make(chan bool, 2), make(chan bool)
		impatient, giveUp := context.WithCancel(t.Context())
		outcomes := make(chan error, 2)
		for _, ctx := range []context.Context{t.Context(), impatient} {
			go func() { outcomes <- queue.Do(ctx, func() { started <- true; <-finish }) }()
			synctest.Wait()
		}
		if err := queue.Do(t.Context(), func() {}); !refusal.Is(err, refusal.RateLimited) || len(started) != 1 {
			t.Errorf("a third job got %v, and %d started", err, len(started))
		}
		giveUp()
		if err := <-outcomes; !refusal.Is(err, refusal.Unavailable) {
			t.Errorf("the job that gave up got %v", err)
		}
		close(finish)
		if err := <-outcomes; err != nil {
			t.Error(err)
		}
	})
}
