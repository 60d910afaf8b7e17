package matchmaking

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Challenge makes a room in which a player races the ghost of a finished run,
// on the same deal and terms.
func (o *Organiser) Challenge(ctx context.Context, code string, seat int, player string) (string, error) {
	setup := race.Setup{Code: roomcode.New(), Kind: race.Race}
	err := o.Rooms.Look(ctx, code, func(old visibility.Scene) error {
		run, err := old.PublicRun(seat)
		if err != nil {
			return err
		}
		setup.Deal = race.Deal{Seed: old.Deal.Seed, Verdict: old.Deal.Verdict, Difficulty: old.Deal.Difficulty}
		setup.Options = race.Options{
			Variant: old.Options.Variant, Seats: 2, Seed: old.Deal.Seed, TimeLimit: old.Options.TimeLimit,
			Countdown: 3, Undo: old.Options.Undo, Watch: race.WatchOpen,
		}
		setup.Entrants = []race.Entrant{
			{Player: player, Kind: race.Human},
			{Player: run.Player, Kind: race.Ghost, Level: run.Level, Script: new(run.Played)},
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return setup.Code, o.Rooms.Create(ctx, setup)
}
