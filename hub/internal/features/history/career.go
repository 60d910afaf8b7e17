package history

import (
	"maps"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// keptMonths is how far back a player's calendar goes.
const keptMonths = 120

// Career is what a player's games add up to. Its size does not grow with their number.
type Career struct {
	// Lengths has each variant's whole deal, and then each other goal that was played.
	Lengths []model.Length
	Streak  Streak
	// Months is the calendar, by YYYY-MM.
	Months map[string]Month
}

// Month has a bit for each day on which a daily was played, and one was won.
type Month struct{ Played, Won uint32 }

// NewCareer is that of someone who has not played.
func NewCareer() *Career {
	c := &Career{Months: map[string]Month{}}
	for _, variant := range rules.Variants() {
		c.Length(variant, 0)
	}
	return c
}

// Length finds or adds that of a variant and a goal.
func (c *Career) Length(variant rules.Variant, goal int) *model.Length {
	i := slices.IndexFunc(c.Lengths, func(l model.Length) bool { return l.Variant == variant && l.Goal == goal })
	if i < 0 {
		i, c.Lengths = len(c.Lengths), append(c.Lengths, model.Length{Totals: model.Totals{Variant: variant, Goal: goal}})
	}
	return &c.Lengths[i]
}

// Counts reports whether a game is in its player's totals.
func Counts(game model.Game) bool { return game.Played() || game.First }

// addAll takes games newest first, all of them later than those that it has. One that a wrong
// clock has dated in the future has no known place among the others, so it is in no streak or chart.
func (c *Career) addAll(games []model.Game, now int64) {
	for _, game := range slices.Backward(games) {
		dated := !lease.Ahead(game.At, now)
		if Counts(game) {
			addGame(c.Length(game.Variant, game.Goal), game, dated)
		}
		if game.Day != "" && dated {
			c.mark(game.Day, game.Won())
		}
		if game.Day != "" && dated && game.Ranked() {
			c.Streak.Add(Attempt{game.Day, game.At - game.Milli})
		}
	}
}

// Begin counts a daily attempt that has yet to end.
func (c *Career) Begin(attempt Attempt) {
	c.mark(attempt.Day, false)
	c.Streak.Add(attempt)
}

func (c *Career) mark(day string, won bool) {
	date, _ := time.Parse(time.DateOnly, day) // the daily's days are valid
	name := date.Format("2006-01")
	month := c.Months[name]
	month.Played |= 1 << date.Day()
	if won {
		month.Won |= 1 << date.Day()
	}
	c.Months[name] = month
	if len(c.Months) > keptMonths {
		delete(c.Months, slices.Min(slices.Collect(maps.Keys(c.Months))))
	}
}

// Days has each day in a date's month on which a daily was played, and whether one was won.
func (c *Career) Days(date time.Time) map[string]bool {
	days, month := map[string]bool{}, c.Months[date.Format("2006-01")]
	for day := range 32 {
		if month.Played&(1<<day) != 0 {
			days[date.AddDate(0, 0, day-date.Day()).Format(time.DateOnly)] = month.Won&(1<<day) != 0
		}
	}
	return days
}

func addGame(l *model.Length, game model.Game, dated bool) {
	l.Games++
	if game.Won() && !game.TakenUp {
		l.Wins++
	}
	if !game.Ranked() {
		return
	}
	if game.First {
		l.Firsts++
	}
	if dated && game.Won() {
		l.Streak++
	} else if dated {
		l.Streak = 0
	}
	l.LongestStreak = max(l.LongestStreak, l.Streak)
	if !game.Timed() {
		return
	}
	if game.Won() {
		game.Splits[model.Splits-1] = max(game.Milli, 1)
	}
	for i, milli := range game.Splits {
		if milli != 0 && (l.Splits[i] == 0 || milli < l.Splits[i]) {
			l.Splits[i] = milli
		}
	}
	l.BestMilli = l.Splits[model.Splits-1]
	if goals := l.Variant.Goals(); dated && (l.Goal == 0 || slices.Contains(goals[:], l.Goal)) {
		l.Trend = addToTrend(l.Trend, game)
	}
}

// BestBeside has the best time for each split of a game, which may be the game's own. All are 0
// beside one whose times do not count, since those can be faster.
func (c *Career) BestBeside(game model.Game) (best [model.Splits]int64) {
	if !game.Timed() {
		return best
	}
	with := model.Length{Totals: model.Totals{Variant: game.Variant}, Splits: c.Length(game.Variant, game.Goal).Splits}
	addGame(&with, game, false)
	return with.Splits
}
