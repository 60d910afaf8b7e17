package web

import (
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/views"
)

// careers is the one source of a streak and a calendar, for every page that shows them.
type careers struct {
	history *history.History
	games   ongoingGames
}

// of gives the caller's career, in which a daily counts from its start, and the games that they are playing.
func (cs careers) of(c *call) (*history.Career, []views.Room, error) {
	if !c.caller.Stored {
		return history.NewCareer(), nil, nil
	}
	// These first, so that an attempt which ends just now is in one or in both.
	current, err := cs.games.of(c)
	if err != nil {
		return nil, nil, err
	}
	career, err := cs.history.Career(c.Context(), c.caller.ID)
	for _, room := range current {
		if err == nil && room.Day != "" && room.Phase == string(race.Racing) && !race.IsBot(c.caller.ID) {
			career.Begin(history.Attempt{Day: room.Day, StartsAt: room.StartsAt})
		}
	}
	return career, current, err
}
