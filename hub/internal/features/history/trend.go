package history

// mostPeriods is even, so that they can be joined in pairs.
const mostPeriods = 24

// Trend is all of a player's games in a few periods, oldest first. Each but the last has as many games as the first.
type Trend []Period

// Period sums up some games in a row.
type Period struct {
	// From and To are when the first and the last ended.
	From, To           int64
	Games, Cards, Wins int
	WinMilli           int64
}

func (p Period) with(later Period) Period {
	return Period{p.From, later.To, p.Games + later.Games, p.Cards + later.Cards, p.Wins + later.Wins, p.WinMilli + later.WinMilli}
}

func (t *Trend) add(game Game) {
	one, periods := Period{From: game.At, To: game.At, Games: 1, Cards: game.Best}, *t
	if game.Won() {
		one.Wins, one.WinMilli = 1, game.Milli
	}
	if last := len(periods) - 1; last > 0 && periods[last].Games < periods[0].Games {
		periods[last] = periods[last].with(one)
		return
	}
	if len(periods) == mostPeriods {
		for i := range mostPeriods / 2 {
			periods[i] = periods[2*i].with(periods[2*i+1])
		}
		periods = periods[:mostPeriods/2]
	}
	periods = append(periods, one)
	*t = periods
}
