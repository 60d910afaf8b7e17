package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/views"
)

type tvPage struct {
	listed *recent[[]views.Room]
	rooms  roomPages
}

// page shows the best live race, or waits for one.
func (p tvPage) page(c *call) error {
	listed, err := p.listed.get()
	if err != nil {
		return err
	}
	for _, best := range slices.SortedStableFunc(slices.Values(listed), func(a, b views.Room) int { return cmp.Compare(appeal(b), appeal(a)) }) {
		if appeal(best) == 0 {
			break
		}
		view, err := p.rooms.find.view(c, best.Code)
		if err != nil {
			return err
		}
		if room := roomValue(view); appeal(room) > 0 { // the list may be a moment old
			return p.rooms.show(c, room, true)
		}
	}
	return c.html(http.StatusOK, views.NoTVPage(c.site()))
}

// appeal rates a race to watch: people playing, far along and close together.
// It is 0 for one that is paused, or whose cards cannot be watched.
func appeal(room views.Room) int {
	var bests []int
	people := 0
	for _, seat := range room.Seats {
		bests = append(bests, 100*seat.Best/room.Options.Variant.Cards())
		if seat.Kind == string(race.Human) && seat.Status == string(race.Playing) && seat.Connected {
			people++
		}
	}
	if people == 0 || room.PausedAt != 0 || room.Options.Watch != race.WatchOpen {
		return 0
	}
	slices.Sort(bests)
	runnerUp := 0 // high only if the race is both far along and close
	if len(bests) > 1 {
		runnerUp = bests[len(bests)-2]
	}
	return 100*min(people, 2) + runnerUp + people
}
