package deals

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestSecretDealsCanBeWonAndHaveTheGradeAskedFor(t *testing.T) {
	dealer := NewDealer(testkit.Patience)
	for variant, difficulty := range map[rules.Variant]string{rules.Double: "hard", rules.Canfield: "", rules.CanfieldEasy: "easy"} {
		deal, err := dealer.For(t.Context(), model.Options{Variant: variant, Difficulty: difficulty})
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
		deal, err := NewDealer(testkit.Patience).For(t.Context(), model.Options{Variant: rules.Canfield, Seed: seed})
		if err != nil || deal.Seed != seed || deal.Verdict != verdict {
			t.Errorf("%s: got %+v, %v; want %s", seed, deal, err, verdict)
		}
	}
}

func TestChosenSeedIsPlayedUnlabelledWhileTheSolverIsBusy(t *testing.T) {
	dealer := NewDealer(testkit.Patience)
	dealer.Work = NewQueue(0, 0)
	deal, err := dealer.For(t.Context(), model.Options{Variant: rules.Double, Seed: "vec-0"})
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

func TestClientsTakeTurnsAndTheGreediestIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, finish, order := NewQueue(1, 5), make(chan bool), make(chan string, 10)
		for job := range strings.FieldsSeq("a1 a2 a3 a4 a5 a6 b1 b2") {
			go func() {
				if queue.Do(ForClient(t.Context(), job[:1]), func() { order <- job; <-finish }) != nil {
					order <- "no-" + job
				}
			}()
			synctest.Wait()
		}
		close(finish)
		synctest.Wait()
		close(order)
		var got []string
		for job := range order {
			got = append(got, job)
		}
		testkit.Want(t, "the order", strings.Join(got, " "), "a1 no-a6 no-a5 a2 b1 a3 b2 a4")
	})
}

func TestSearchesPastTheLimitAreRefusedAtOnceAndReadyDealsNeedNoSolver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dealer, hard := NewDealer(0), model.Options{Variant: rules.Double, Difficulty: "hard"}
		dealer.Work = NewQueue(0, 1024) // a solver that is busy for ever
		outcomes := make(chan error, 251)
		for _, client := range append(slices.Repeat([]string{"greedy"}, 250), "other") {
			go func() { _, err := dealer.For(ForClient(t.Context(), client), hard); outcomes <- err }()
			synctest.Wait()
		}
		testkit.Want(t, "refused at once", len(outcomes), 250-clientSearches)
		testkit.WantError(t, <-outcomes, "from one address")

		ready := race.Deal{Seed: "ready", Difficulty: "hard"}
		dealer.shelf.put(rules.Double, ready)
		deal, err := dealer.For(ForClient(t.Context(), "greedy"), hard)
		testkit.Must(t, err)
		testkit.Want(t, "the deal", deal, ready)
	})
}

func TestDealsOfADifficultyAreKeptReadyOnceOneIsAskedFor(t *testing.T) {
	runner := background.NewRunner(clockwork.NewRealClock(), func() int64 { return time.Now().UnixMilli() }, testkit.Patience)
	defer runner.Close()
	dealer, easy, seeds := NewDealer(0), model.Options{Variant: rules.CanfieldEasy, Difficulty: "easy"}, map[string]bool{}
	dealer.KeepReady(runner)
	take := func() {
		deal, err := dealer.For(t.Context(), easy)
		testkit.Must(t, err)
		seeds[deal.Seed] = true
	}
	take()
	testkit.Eventually(t, "the shelf is full", func() bool { return dealer.shelf.short() == "" })
	for range shelfSize {
		take()
	}
	testkit.Want(t, "different deals", len(seeds), shelfSize+1)
}
