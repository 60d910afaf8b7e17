package history

import (
	"cmp"
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// Won reports whether the goal was reached.
func (g Game) Won() bool { return g.Best+g.HeadStart >= cmp.Or(g.Goal, g.Variant.Cards()) }

// Totals sums up a player's games of one variant and goal.
type Totals struct {
	Goal                  int
	Variant               rules.Variant
	Games, Wins, Firsts   int
	Streak, LongestStreak int
	BestMilli             int64 // 0 without a win on a secret deal and no head start
}

// Sum gives the Totals of each variant's whole deal, and then of each other goal
// that was played, for games given newest first.
func Sum(games []Game) (all []Totals) {
	for _, variant := range rules.Variants() {
		all = append(all, Totals{Variant: variant})
	}
	for _, game := range slices.Backward(games) {
		i := slices.IndexFunc(all, func(t Totals) bool { return t.Variant == game.Variant && t.Goal == game.Goal })
		if i < 0 {
			i, all = len(all), append(all, Totals{Variant: game.Variant, Goal: game.Goal})
		}
		add(&all[i], game)
	}
	return all
}

func add(totals *Totals, game Game) {
	totals.Games++
	if game.First {
		totals.Firsts++
	}
	if !game.Won() {
		totals.Streak = 0
		return
	}
	totals.Wins++
	totals.Streak++
	totals.LongestStreak = max(totals.LongestStreak, totals.Streak)
	if !game.Known && game.HeadStart == 0 && (totals.BestMilli == 0 || game.Milli < totals.BestMilli) {
		totals.BestMilli = max(game.Milli, 1)
	}
}

// Dailies has each day with a ranked attempt, and whether one was won.
func Dailies(games []Game) map[string]bool {
	days := map[string]bool{}
	for _, game := range games {
		if game.Day != "" {
			days[game.Day] = days[game.Day] || game.Won()
		}
	}
	return days
}
