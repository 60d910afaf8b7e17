package history

import (
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// Won reports whether every card came home.
func (g Game) Won() bool { return g.Best == g.Variant.Cards() }

// Totals sums up a player's games of one variant.
type Totals struct {
	Variant               rules.Variant
	Games, Wins, Firsts   int
	Streak, LongestStreak int
	BestMilli             int64 // 0 without a win on a secret deal
}

// Sum gives the Totals of each variant, for games given newest first.
func Sum(games []Game) (all []Totals) {
	for _, variant := range rules.Variants() {
		totals := Totals{Variant: variant}
		for _, game := range slices.Backward(games) {
			if game.Variant == variant {
				add(&totals, game)
			}
		}
		all = append(all, totals)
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
