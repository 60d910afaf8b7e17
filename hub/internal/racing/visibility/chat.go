package visibility

import "github.com/canfield-race/canfield/hub/internal/racing/race"

// Aside reports whether what a viewer writes now must be kept from racers:
// the viewer may know cards that they do not.
func Aside(r *race.Room, v Viewer) bool {
	seat := r.SeatOf(v.Player)
	return seat == nil || seat.Done()
}

// Hears says whether a viewer is sent the room's chat, and its asides.
func Hears(r *race.Room, v Viewer, now int64) (chat, asides bool) {
	chat = !SpoilsDaily(r, v, now)
	return chat, chat && Aside(r, v)
}
