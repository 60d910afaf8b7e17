package main

import (
	"context"
	"flag"
	"io"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

// maxSurveyDeals keeps a survey's results within about a gigabyte.
const maxSurveyDeals = 10_000_000

var botStrengths = [...]solver.Strength{solver.Weak, solver.Average, solver.Strong}

// survey is a measurement over the deals of the seeds prefix0, prefix1, ….
type survey struct {
	searchFlags
	prefix                 string
	deals, workers, budget int
	shorten, grades, bots  bool
}

// surveyedDeal is what a survey learned of one deal.
type surveyedDeal struct {
	verdict solver.Verdict // empty if the survey did not get to the deal
	took    time.Duration
	moves   int
	grade   solver.Difficulty
	botWins [len(botStrengths)]int // the moves of each bot's win, or 0
}

func defineSurvey(flags *flag.FlagSet) action {
	var s survey
	s.define(flags, time.Second)
	flags.IntVar(&s.deals, "deals", 1000, "the `number` of deals")
	flags.StringVar(&s.prefix, "prefix", "survey-", "the `text` that each seed has before its number")
	flags.IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "the `number` of deals solved at once")
	flags.IntVar(&s.budget, "budget", 0, "the most `positions` to search in one deal, or 0 for no limit")
	flags.BoolVar(&s.shorten, "shorten", false, "shorten the winning lines, as solve does")
	flags.BoolVar(&s.grades, "grades", false, "grade the deals that are won")
	flags.BoolVar(&s.bots, "bots", false, "let a bot of each strength play every deal")
	return func(ctx context.Context, args []string, std streams) error {
		if err := s.checkCall(args); err != nil {
			return err
		}
		bar := newProgressBar(std.err, s.deals)
		deals := s.run(ctx, func() { _ = bar.Add(1) })
		_ = bar.Finish()
		if err := s.report(std.out, deals); err != nil {
			return err
		}
		if len(deals) < s.deals {
			return errInterrupted
		}
		return nil
	}
}

func (s *survey) checkCall(args []string) error {
	switch {
	case len(args) > 0:
		return usagef("survey takes flags only, not %q", args[0])
	case s.deals < 1 || s.deals > maxSurveyDeals:
		return usagef("--deals must be from 1 to %d", maxSurveyDeals)
	case s.workers < 1:
		return usagef("--workers must be at least 1")
	case s.budget < 0:
		return usagef("--budget must not be negative")
	}
	if _, err := s.seed(s.deals - 1); err != nil {
		return usagef("--prefix: %w", err)
	}
	return s.check()
}

func (s *survey) seed(n int) (string, error) { return rules.NormalizeSeed(s.prefix + strconv.Itoa(n)) }

// run surveys the deals in order. If ctx ends, it gives those before the first
// unfinished one, since keeping later ones would favour quick deals.
func (s *survey) run(ctx context.Context, finishedOne func()) []surveyedDeal {
	deals := make([]surveyedDeal, s.deals)
	var workers errgroup.Group
	workers.SetLimit(s.workers)
	for n := 0; n < s.deals && ctx.Err() == nil; n++ {
		workers.Go(func() error {
			if deal := s.measure(ctx, n); ctx.Err() == nil {
				deals[n] = deal
				finishedOne()
			}
			return nil
		})
	}
	_ = workers.Wait()
	for n := range deals {
		if deals[n].verdict == "" {
			return deals[:n]
		}
	}
	return deals
}

func (s *survey) measure(ctx context.Context, n int) surveyedDeal {
	seed, _ := s.seed(n) // checkCall has tried the longest
	start := s.deal(seed)
	began := time.Now()
	result := s.solve(ctx, start, s.budget, s.shorten)
	deal := surveyedDeal{verdict: result.Verdict, took: time.Since(began), moves: len(result.Line)}
	if s.grades && result.Verdict == solver.Won {
		deal.grade = solver.Grade(start)
	}
	if s.bots {
		for i, strength := range botStrengths {
			deal.botWins[i] = movesToWin(start, solver.PlayOut(start, strength, uint64(n)))
		}
	}
	return deal
}

// movesToWin is the length of line if it wins, and otherwise 0.
func movesToWin(position rules.Position, line []rules.Move) int {
	for i, m := range line {
		if position.Play(m) == nil && position.Won() {
			return i + 1
		}
	}
	return 0
}

// newProgressBar draws on w only if that is a terminal.
func newProgressBar(w io.Writer, total int) *progressbar.ProgressBar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return progressbar.DefaultSilent(int64(total))
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
