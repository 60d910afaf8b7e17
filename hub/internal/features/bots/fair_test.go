package bots_test

import (
	"fmt"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

// BenchmarkFairWatching has people play as bots do, and reports the share of each
// racer's time for which their board is within 5 s of live.
func BenchmarkFairWatching(b *testing.B) {
	for _, goal := range []int{26, 0} {
		for _, levels := range [][]string{{"average"}, {"weak", "average", "strong"}} {
			for _, seats := range []int{2, 8, 50} {
				b.Run(fmt.Sprintf("goal=%d/levels=%d/racers=%d", goal, len(levels), seats), func(b *testing.B) {
					var near, all, game int
					for b.Loop() {
						n, a := watchRace(b, game, goal, seats, levels)
						near, all, game = near+n, all+a, game+1
					}
					b.ReportMetric(100*float64(near)/float64(all), "%within5s")
				})
			}
		}
	}
}

func watchRace(b *testing.B, game, goal, seats int, levels []string) (near, all int) {
	setup := racetest.Setup(model.Race, racetest.Seats(seats), func(s *race.Setup) {
		s.Deal.Seed, s.Options.Watch, s.Options.Countdown, s.Options.Goal, s.Options.Closing = fmt.Sprint("fair ", game), model.WatchFair, 0, goal, 60
	})
	table := racetest.New(b, setup, "ada arrive, ada ready")
	scripter, scripts := bots.New(nil, deals.NewDealer(testkit.Patience).Work, race.DealSeed), make([]*race.Run, seats)
	for seat := range seats {
		bot, err := scripter.Script(b.Context(), bots.Entrant(levels[(game+seat)%len(levels)]), setup)
		testkit.Must(b, err)
		if scripts[seat] = bot.Script; seat > 0 {
			table.Play(fmt.Sprintf("%[1]d join, %[1]d arrive, %[1]d ready", seat))
		}
	}
	for room := table.Room; room.Phase == model.Racing; table.Play("wait 250ms") {
		now := table.Now - room.StartsAt
		for i, seat := range room.Seats {
			for script := scripts[i]; !seat.Done() && (seat.N() == len(script.Moves) || script.Millis[seat.N()] <= now); {
				if seat.N() == len(script.Moves) {
					table.Play(seat.Player + " stop")
				} else {
					table.Play(seat.Player + " play " + script.Moves[seat.N()].String())
				}
			}
			if hold, held := room.Hold(seat); !seat.Done() {
				if all++; !held || now-seat.Played.Millis[hold.N] <= 5000 {
					near++
				}
			}
		}
	}
	return near, all
}
