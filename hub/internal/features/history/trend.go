package history

import "github.com/canfield-race/canfield/hub/model"

// mostPeriods is even, so that they can be joined in pairs.
const mostPeriods = 24

func joined(p, later model.Period) model.Period {
	return model.Period{From: p.From, To: later.To, Games: p.Games + later.Games, Cards: p.Cards + later.Cards, Wins: p.Wins + later.Wins, WinMilli: p.WinMilli + later.WinMilli}
}

func addToTrend(periods []model.Period, game model.Game) []model.Period {
	one := model.Period{From: game.At, To: game.At, Games: 1, Cards: game.Best}
	if game.Won() {
		one.Wins, one.WinMilli = 1, game.Milli
	}
	if last := len(periods) - 1; last > 0 && periods[last].Games < periods[0].Games {
		periods[last] = joined(periods[last], one)
		return periods
	}
	if len(periods) == mostPeriods {
		for i := range mostPeriods / 2 {
			periods[i] = joined(periods[2*i], periods[2*i+1])
		}
		periods = periods[:mostPeriods/2]
	}
	return append(periods, one)
}
