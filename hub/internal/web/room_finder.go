package web

import (
	"cmp"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// roomFinder finds the room that a request names, and who the caller is to it.
type roomFinder struct {
	rooms      *audience.Audiences
	challenges *daily.Challenges
	parties    *parties.Parties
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
	viewer.Player, viewer.TV = c.viewerID(), c.bigScreen
	code, err := roomcode.Parse(typed)
	if err == nil {
		room, err = f.rooms.Snapshot(c.Context(), code)
	}
	err = meterGuess(f.meter, c, code, err, err == nil && room.SeatOf(viewer.Player) != nil)
	if err == nil && room.Round != nil && room.Round.Member(viewer.Player) != nil {
		viewer.Ousted, err = f.isOusted(c, room.Round.Party)
	}
	if err == nil && viewer.Player != "" && room.SpoilsDaily(viewer) {
		viewer.DailyBest, err = f.challenges.Best(c.Context(), daily.KeyOf(room.Summary), viewer.Player)
	}
	return room, viewer, err
}

func (f roomFinder) isOusted(c *call, party string) (bool, error) {
	isMember, err := f.parties.Has(c.Context(), party, c.viewerID())
	return !isMember, err
}

// meterGuess counts a code that found nothing, which is "" if it could be nobody's. Past the limit, a client is
// refused all but its own.
func meterGuess(meter *limits.Meter, c *call, code string, found error, own bool) error {
	if refusal.Is(found, refusal.NotFound) {
		return cmp.Or(meter.WrongCode(c.client, code), found)
	} else if found == nil && !own {
		return meter.Bucket(limits.WrongCodes, c.client).Check()
	}
	return found
}
