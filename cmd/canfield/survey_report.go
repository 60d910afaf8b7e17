package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/canfield-race/canfield/rules/solver"
)

func (s *survey) report(w io.Writer, deals []surveyedDeal) error {
	if len(deals) == 0 {
		return nil
	}
	var (
		times    []time.Duration
		verdicts = map[solver.Verdict]int{}
		grades   = map[solver.Difficulty]int{}
		lines    []int
		botWins  [len(botStrengths)][]int
	)
	for _, deal := range deals {
		times = append(times, deal.took.Round(time.Microsecond))
		verdicts[deal.verdict]++
		grades[deal.grade]++
		if deal.verdict == solver.Won {
			lines = append(lines, deal.moves)
		}
		for i, moves := range deal.botWins {
			if moves > 0 {
				botWins[i] = append(botWins[i], moves)
			}
		}
	}

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s, %d deals from seed %q.\n", s.variant.Title(), len(deals), s.prefix+"0")
	fmt.Fprintf(table, "Time for a deal: median %s, 99th percentile %s.\n\n", percentile(times, 50), percentile(times, 99))
	fmt.Fprint(table, "\tdeals\tshare\t95% interval\tmedian moves\n")
	printShare(table, string(solver.Won), len(lines), len(deals), lines)
	for _, verdict := range []solver.Verdict{solver.Lost, solver.Unknown} {
		printShare(table, string(verdict), verdicts[verdict], len(deals), nil)
	}
	if s.grades && len(lines) > 0 {
		for _, grade := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
			printShare(table, string(grade)+", of won", grades[grade], len(lines), nil)
		}
	}
	if s.bots {
		for i, strength := range botStrengths {
			printShare(table, string(strength)+" bot wins", len(botWins[i]), len(deals), botWins[i])
		}
	}
	return table.Flush()
}

func printShare(w io.Writer, name string, count, total int, moves []int) {
	low, high := wilsonInterval(count, total)
	// Enough decimals that one deal shows, from 1 to 3.
	decimals := min(max(int(math.Ceil(math.Log10(float64(total))))-2, 1), 3)
	percent := func(share float64) string { return fmt.Sprintf("%.*f%%", decimals, 100*share) }
	median := "-"
	if len(moves) > 0 {
		median = fmt.Sprint(percentile(moves, 50))
	}
	fmt.Fprintf(w, "%s\t%d\t%s\t%s to %s\t%s\n",
		name, count, percent(float64(count)/float64(total)), percent(low), percent(high), median)
}

// wilsonInterval is the 95% interval for a share. Unlike the usual one, it
// holds up near 0 and 1, where most shares of Double Canfield lie.
func wilsonInterval(count, total int) (low, high float64) {
	const z = 1.959964
	k, n := float64(count), float64(total)
	middle := (k + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return max(middle-margin, 0), min(middle+margin, 1)
}

// percentile sorts values, of which there must be some, and picks by nearest rank.
func percentile[T int | time.Duration](values []T, percent int) T {
	slices.Sort(values)
	return values[(len(values)*percent+99)/100-1]
}
