package visibility

import (
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Record is the room's record, once its seed is public. A chosen seed is
// public while the race runs: then only the moves that the viewer may see are in it.
func (s *Snapshot) Record(ctx context.Context, a Access, names Names) (*rules.Record, error) {
	seed, err := s.PublicSeed()
	if err != nil {
		return nil, err
	}
	record := &rules.Record{Variant: s.Options.Variant, Seed: seed, Undo: s.Options.Undo, Goal: s.Options.ShortGoal()}
	if s.Phase.Dealt() {
		record.Headers = []rules.Header{{Key: "date", Value: time.UnixMilli(s.DealtAt).UTC().Format(time.RFC3339)}}
	}
	for i, seat := range s.Seats {
		entry := rules.RecordedPlayer{Name: names.Fill(ctx, seat.Person).Name, HeadStart: seat.HeadStart.Cards}
		if seat.Kind != model.Human {
			entry.Name += " (" + string(seat.Kind) + ")"
		} else if seat.Bot {
			entry.Name += " (bot)"
		}
		moment, _ := a.moment(s.state, s.state.Seats[i])
		played := s.state.Seats[i].Played
		for n, m := range played.Moves[:moment.N] {
			entry.Moves = append(entry.Moves, rules.RecordedMove{Move: m, Timed: true, Milli: played.Millis[n]})
		}
		record.Players = append(record.Players, entry)
	}
	return record, nil
}
