package web

import (
	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// roomFinder finds the room that a request names, and who the caller is to it.
type roomFinder struct {
	rooms      *audience.Audiences
	challenges *daily.Challenges
	meter      *limits.Meter
	show       presenter
}

// view is the room with a typed code, in full, as the caller may see it.
func (f roomFinder) view(c *call, typed string) (visibility.View, error) {
	room, viewer, err := f.byCode(c, typed)
	if err != nil {
		return visibility.View{}, err
	}
	all, err := f.show.views(c.Context(), []*visibility.Snapshot{room}, viewer)
	if err != nil {
		return visibility.View{}, err
	}
	return all[0], nil
}

func (f roomFinder) inPath(c *call) (*visibility.Snapshot, visibility.Viewer, error) {
	return f.byCode(c, c.PathValue("code"))
}

// byCode takes a code as it was typed. A client that has guessed too often is
// shown only rooms in which it has a seat.
func (f roomFinder) byCode(c *call, typed string) (room *visibility.Snapshot, viewer visibility.Viewer, err error) {
	guesses := f.meter.Bucket(limits.WrongCodes, c.client)
	viewer.Player = c.viewerID()
	code, err := roomcode.Parse(typed)
	if err == nil {
		room, err = f.rooms.Snapshot(c.Context(), code)
	}
	if refusal.Is(err, refusal.NotFound) {
		if limited := guesses.Take(); limited != nil {
			err = limited
		}
	} else if err == nil && room.SeatOf(viewer.Player) == nil {
		err = guesses.Check()
	}
	if err == nil && viewer.Player != "" && room.SpoilsDaily(viewer) {
		viewer.PlayedDaily, err = f.challenges.Played(c.Context(), daily.KeyOf(room.Summary), viewer.Player)
	}
	return room, viewer, err
}
