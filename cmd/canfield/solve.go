package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

// shortenBudget is the positions spent on making a line fit to read.
const shortenBudget = 10_000

type solvedSeed struct {
	Seed    string         `json:"seed"`
	Verdict solver.Verdict `json:"verdict"`
	Moves   []rules.Move   `json:"moves"`
}

// searchFlags are the flags that solve and survey share.
type searchFlags struct {
	variant rules.Variant
	timeout time.Duration
}

func (f *searchFlags) define(flags *flag.FlagSet, timeout time.Duration) {
	flags.StringVar((*string)(&f.variant), "variant", string(rules.Double), "the `variant`: double, canfield or canfield-easy")
	flags.DurationVar(&f.timeout, "timeout", timeout, "the `time` to spend on one deal, at most")
}

func (f *searchFlags) check() (err error) {
	if f.variant, err = rules.ParseVariant(string(f.variant)); err != nil {
		return usageError{err}
	}
	if f.timeout <= 0 {
		return usagef("--timeout must be more than 0")
	}
	return nil
}

func (f *searchFlags) deal(seed string) rules.Position {
	return rules.Deal(f.variant, rules.Shuffle(f.variant, seed))
}

// solve searches start until the timeout, and shortens a win if asked to.
func (f *searchFlags) solve(ctx context.Context, start rules.Position, budget int, shorten bool) solver.Result {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	result := solver.Solve(ctx, start, budget)
	if shorten && result.Verdict == solver.Won {
		result.Line = solver.Shorten(ctx, start, result.Line, shortenBudget)
	}
	return result
}

func defineSolve(flags *flag.FlagSet) action {
	var search searchFlags
	search.define(flags, 2*time.Second)
	asJSON := flags.Bool("json", false, "print one line of JSON for each seed")
	return func(ctx context.Context, args []string, std streams) error {
		if err := search.check(); err != nil {
			return err
		}
		seeds, err := normalizeSeeds(args)
		if err != nil {
			return err
		}
		for _, seed := range seeds {
			result := search.solve(ctx, search.deal(seed), 0, true)
			if ctx.Err() != nil {
				return errInterrupted
			}
			solved := solvedSeed{seed, result.Verdict, append([]rules.Move{}, result.Line...)}
			if *asJSON {
				err = json.NewEncoder(std.out).Encode(solved)
			} else {
				_, err = io.WriteString(std.out, search.describe(solved))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

var errInterrupted = errors.New("interrupted")

func normalizeSeeds(typed []string) ([]string, error) {
	if len(typed) == 0 {
		return nil, usagef("give at least one seed")
	}
	seeds := make([]string, len(typed))
	for i := range typed {
		var err error
		if seeds[i], err = rules.NormalizeSeed(typed[i]); err != nil {
			return nil, usagef("seed %d: %w", i+1, err)
		}
	}
	return seeds, nil
}

func (f *searchFlags) describe(solved solvedSeed) string {
	const movesPerLine = 24
	var text strings.Builder
	fmt.Fprintf(&text, "%s, seed %q: ", f.variant.Title(), solved.Seed)
	switch solved.Verdict {
	case solver.Won:
		fmt.Fprintf(&text, "won in %d moves.\n", len(solved.Moves))
	case solver.Lost:
		text.WriteString("lost: no sequence of moves wins.\n")
	default:
		fmt.Fprintf(&text, "unknown after %s; a longer --timeout may decide it.\n", f.timeout)
	}
	for line := range slices.Chunk(solved.Moves, movesPerLine) {
		text.WriteByte(' ')
		for _, m := range line {
			fmt.Fprintf(&text, " %s", m)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
