// Package deals finds deals that can be won, and rations all solver work so
// that it never starves running races of CPU.
package deals

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"runtime"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

// Budgets in positions, of which the solver covers about a million a second.
const (
	proofBudget   = 20_000 // another seed is cheaper than a longer search
	labelBudget   = 300_000
	shortenBudget = 10_000

	rememberedLabels = 1000
	// A grade that nobody asked for costs many times the proof, so in a burst
	// of new rooms only this many deals a second get one.
	optionalGrades = 10
)

// Dealer is safe for concurrent use.
type Dealer struct {
	// Work is for jobs of a few milliseconds.
	Work      *Queue
	labels    *lru.Cache[chosen, race.Deal]
	grades    *rate.Limiter
	labelWait time.Duration
	shelf     *shelf
	restock   func()
}

type chosen struct {
	variant rules.Variant
	seed    string
}

// NewDealer makes a Dealer that uses at most half the cores. A room waits labelWait
// for the solver's word on a chosen seed, and then goes without.
func NewDealer(labelWait time.Duration) *Dealer {
	labels, _ := lru.New[chosen, race.Deal](rememberedLabels) // fails only for a size below 1
	return &Dealer{NewQueue(max(runtime.GOMAXPROCS(0)/2, 1), 1024), labels, rate.NewLimiter(optionalGrades, optionalGrades), labelWait, &shelf{ready: map[kind][]race.Deal{}}, func() {}}
}

// KeepReady has deals found ahead, for each difficulty once it has been asked for. It must come before any other call.
func (d *Dealer) KeepReady(runner *background.Runner) {
	d.restock = runner.NewTask(func(ctx context.Context) {
		for v := d.shelf.short(); v != "" && d.shelve(ctx, v) == nil; {
			v = d.shelf.short()
		}
	}).Wake
}

// For gives the deal that a room's options ask for.
func (d *Dealer) For(ctx context.Context, o model.Options) (race.Deal, error) {
	if o.Seed != "" {
		return d.label(ctx, chosen{o.Variant, o.Seed}), nil
	}
	if o.Difficulty != "" {
		return d.search(ctx, kind{o.Variant, o.Difficulty})
	}
	return d.Secret(ctx, o.Variant, d.grades.Allow())
}

// search takes a deal from the shelf, and grades others until there is one.
func (d *Dealer) search(ctx context.Context, k kind) (race.Deal, error) {
	defer d.restock()
	deal, found := d.shelf.take(k)
	if found {
		return deal, nil
	}
	done, err := d.shelf.admit(ClientOf(ctx))
	if err != nil {
		return deal, err
	}
	defer done()
	for !found && err == nil {
		if err = d.shelve(ctx, k.variant); err == nil {
			deal, found = d.shelf.take(k)
		}
	}
	return deal, err
}

func (d *Dealer) shelve(ctx context.Context, v rules.Variant) error {
	deal, err := d.Secret(ctx, v, true)
	if err == nil {
		d.shelf.put(v, deal)
	}
	return err
}

// Secret gives a random deal that is proven winnable, and graded if grade is set.
func (d *Dealer) Secret(ctx context.Context, v rules.Variant, grade bool) (deal race.Deal, err error) {
	for deal.Verdict != string(solver.Won) && err == nil {
		err = d.Work.Do(ctx, func() { deal = judge(ctx, chosen{v, randomSeed()}, proofBudget, grade) })
	}
	return deal, err
}

// label says what is known of a chosen seed, which is played whatever that is.
func (d *Dealer) label(ctx context.Context, c chosen) race.Deal {
	deal, known := d.labels.Get(c)
	if known {
		return deal
	}
	briefly, cancel := context.WithTimeout(ctx, d.labelWait)
	defer cancel()
	err := d.Work.Do(briefly, func() {
		deal, known = d.labels.Get(c)
		if known { // by a job that was ahead of this one
			return
		}
		deal = judge(briefly, c, labelBudget, d.grades.Allow())
		if briefly.Err() == nil {
			d.labels.Add(c, deal)
		}
	})
	if err != nil {
		return race.Deal{Seed: c.seed, Verdict: string(solver.Unknown)}
	}
	return deal
}

func judge(ctx context.Context, c chosen, budget int, grade bool) race.Deal {
	start := race.DealSeed(c.variant, c.seed)
	verdict := solver.Solve(ctx, start, budget).Verdict
	deal := race.Deal{Seed: c.seed, Verdict: string(verdict)}
	if grade && verdict == solver.Won {
		deal.Difficulty = string(solver.Grade(start))
	}
	return deal
}

// WinningLine is a short way to win a deal that Secret gave.
func (d *Dealer) WinningLine(ctx context.Context, v rules.Variant, seed string) (line []rules.Move, err error) {
	err = d.Work.Do(ctx, func() {
		start := race.DealSeed(v, seed)
		line = solver.Shorten(ctx, start, solver.Solve(ctx, start, labelBudget).Line, shortenBudget)
	})
	return line, err
}

// randomSeed holds 128 bits: the opening cards alone would give a short one away.
func randomSeed() string {
	random := make([]byte, 16)
	rand.Read(random)
	return hex.EncodeToString(random)
}
