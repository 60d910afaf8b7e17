package visibility

import (
	"time"

	"github.com/canfield-race/canfield/rules"
)

// PublicSeed is Seed for the scene.
func (s Scene) PublicSeed() (string, error) { return Seed(s.Room, s.Now) }

// Record is the room's record, once its seed is public. A chosen seed is
// public while the race runs: then only the moves that the viewer may see are in it.
func (s Scene) Record(v Viewer) (*rules.Record, error) {
	seed, err := s.PublicSeed()
	if err != nil {
		return nil, err
	}
	record := &rules.Record{Variant: s.Options.Variant, Seed: seed, Undo: s.Options.Undo}
	if s.Dealt() {
		record.Headers = []rules.Header{{Key: "date", Value: time.UnixMilli(s.StartsAt).UTC().Format(time.RFC3339)}}
	}
	levels := Of(s.Room, v, s.Now)
	for _, seat := range s.Seats {
		entry := rules.RecordedPlayer{Name: s.Name(seat)}
		if !seat.Human() {
			entry.Name += " (" + string(seat.Kind) + ")"
		}
		if levels[seat.Number] >= Board {
			for i, m := range seat.Played.Moves {
				entry.Moves = append(entry.Moves, rules.RecordedMove{Move: m, Timed: true, Milli: seat.Played.Millis[i]})
			}
		}
		record.Players = append(record.Players, entry)
	}
	return record, nil
}
