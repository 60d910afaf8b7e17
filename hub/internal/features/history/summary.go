package history

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

// Won reports whether every card came home.
func (g Game) Won() bool { return g.Best == g.Variant.Cards() }

// Totals sums up games, given newest first, for each variant.
func Totals(games []Game) (all []views.Totals) {
	for _, variant := range rules.Variants() {
		totals := views.Totals{Variant: variant}
		for _, game := range slices.Backward(games) {
			if game.Variant == variant {
				add(&totals, game)
			}
		}
		all = append(all, totals)
	}
	return all
}

func add(totals *views.Totals, game Game) {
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
	if !game.Known && (totals.BestMilli == 0 || game.Milli < totals.BestMilli) {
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

// Streak counts the days in a row with an attempt. Today breaks none while it lasts.
func Streak(days map[string]bool, today daily.Day) (streak int) {
	for day := today; ; day = day.Add(-1) {
		if _, played := days[string(day)]; played {
			streak++
		} else if day != today {
			return streak
		}
	}
}
