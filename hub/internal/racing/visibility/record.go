package visibility

import (
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Record is the room's record, once its seed is public. A chosen seed is
// public while the race runs: then only the moves that the viewer may see are in it.
func (v View) Record() (*rules.Record, error) {
	seed, err := v.Seed()
	if err != nil {
		return nil, err
	}
	record := &rules.Record{Variant: v.Options.Variant, Seed: seed, Undo: v.Options.Undo, Goal: v.Options.Goal}
	if v.Phase.Dealt() {
		record.Headers = []rules.Header{{Key: "date", Value: time.UnixMilli(v.DealtAt).UTC().Format(time.RFC3339)}}
	}
	for i, seat := range v.Seats {
		entry := rules.RecordedPlayer{Name: v.Names.Of(seat), HeadStart: seat.HeadStart.Cards}
		if seat.Kind != race.Human {
			entry.Name += " (" + string(seat.Kind) + ")"
		} else if race.IsBot(seat.Player) {
			entry.Name += " (bot)"
		}
		moment, _ := v.Access.moment(v.room, v.room.Seats[i])
		played := v.room.Seats[i].Played
		for n, m := range played.Moves[:moment.N] {
			entry.Moves = append(entry.Moves, rules.RecordedMove{Move: m, Timed: true, Milli: played.Millis[n]})
		}
		record.Players = append(record.Players, entry)
	}
	return record, nil
}
