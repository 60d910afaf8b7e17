package matchmaking

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// ErrTakenUp refuses the ghost of a game whose first moves took no time.
var ErrTakenUp = refusal.ForPrograms(refusal.Forbidden, "this game began in the middle of another, so it cannot be raced")

// Challenge makes a room in which a player races the ghost of a finished run,
// on the same deal and terms.
func (m *Matchmaker) Challenge(ctx context.Context, old *visibility.Snapshot, seat int, player string) (string, error) {
	run, err := old.PublicRun(seat)
	if err != nil {
		return "", err
	}
	if old.TakenUp {
		return "", ErrTakenUp
	}
	setup := race.Setup{
		Code: roomcode.New(), Kind: race.Race,
		Deal: race.Deal{Seed: run.Seed, Verdict: old.Verdict, Difficulty: old.Difficulty},
		Options: race.Options{
			Variant: old.Options.Variant, Seats: 2, Seed: run.Seed, TimeLimit: old.Options.TimeLimit,
			Countdown: 3, Undo: old.Options.Undo, Watch: race.WatchOpen, Goal: old.Options.Goal,
		},
		Entrants: []race.Entrant{
			{Player: player, Kind: race.Human},
			{Player: run.Seat.Player, Kind: race.Ghost, Level: run.Seat.Level, Script: &run.Run, HeadStart: race.HeadStart{Cards: run.Seat.HeadStart.Cards}},
		},
	}
	return setup.Code, m.rooms.Create(ctx, setup)
}
