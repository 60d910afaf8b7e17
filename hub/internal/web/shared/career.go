package shared

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
)

// CurrentGames are those that the caller is still playing.
func CurrentGames(c *Call) ([]*model.Room, error) {
	rooms, err := c.Ongoing.Of(c.Context(), c.Caller.ID)
	if err != nil {
		return nil, err
	}
	// Nobody else waits in a room for one, and a party stands for its round.
	unneeded := func(r *visibility.Snapshot) bool { return r.Phase == model.Waiting && (r.Solo || r.ForMembers) }
	return c.Rows(c.Context(), slices.DeleteFunc(rooms, unneeded), c.Caller.ID)
}

// Career is the one source of the caller's streak and calendar. A daily counts in it from its start. It gives their CurrentGames too.
func Career(c *Call) (*history.Career, []*model.Room, error) {
	if !c.Caller.Stored {
		return history.NewCareer(), nil, nil
	}
	// These first, so that an attempt which ends just now is in one or in both.
	current, err := CurrentGames(c)
	if err != nil {
		return nil, nil, err
	}
	career, err := c.History.Career(c.Context(), c.Caller.ID)
	for _, room := range current {
		if err == nil && room.Day != "" && room.Phase == model.Racing && !model.IsBot(c.Caller.ID) {
			career.Begin(history.Attempt{Day: room.Day, StartsAt: room.StartsAt})
		}
	}
	return career, current, err
}
