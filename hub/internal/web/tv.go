package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// tvPage is /tv: the best live race, or else a recent one, or else a wait for either.
type tvPage struct {
	listed *recent[[]views.Room]
	rerun  *recent[*visibility.Snapshot]
	find   roomFinder
	chat   bool
}

func newRerun(c Config) *recent[*visibility.Snapshot] {
	return newRecent(c, c.Recent.Any)
}

// live has the codes of the races worth watching, the best first.
func (p tvPage) live() ([]string, error) {
	listed, err := p.listed.get()
	listed = slices.DeleteFunc(slices.Clone(listed), func(room views.Room) bool { return appeal(room) == 0 })
	slices.SortStableFunc(listed, func(a, b views.Room) int { return cmp.Compare(appeal(b), appeal(a)) })
	return values(listed, func(room views.Room) string { return room.Code }), err
}

func (p tvPage) page(c *call) error {
	live, err := p.live()
	if err != nil {
		return err
	}
	for _, code := range live { // which may be a moment old
		view, err := p.find.view(c, code)
		if refusal.Is(err, refusal.NotFound) {
			continue
		} else if err != nil {
			return err
		}
		if room := roomValue(view); appeal(room) > 0 {
			return c.html(http.StatusOK, views.RoomPage(c.site(), room, views.Frame{Origin: c.origin, Watch: true, Chat: p.chat, OnTV: true}))
		}
	}
	return p.replay(c)
}

func (p tvPage) replay(c *call) error {
	room, err := p.rerun.get()
	if err != nil {
		return err
	} else if room == nil {
		return c.html(http.StatusOK, views.NoTVPage(c.site()))
	}
	rows, err := p.find.show.rows(c.Context(), []*visibility.Snapshot{room}, "")
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.TVReplayPage(c.site(), rows[0]))
}

// choices tells an open page what it could show.
func (p tvPage) choices(c *call) error {
	live, err := p.live()
	var rerun *visibility.Snapshot
	if err == nil && len(live) == 0 {
		rerun, err = p.rerun.get()
	}
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, map[string]any{"live": live, "replay": rerun != nil})
}

// appeal rates a race to watch: with cards to see, people playing, far along and close
// together. It is 0 for one that no person is playing just now.
func appeal(room views.Room) int {
	var shares []int
	people := 0
	for _, seat := range room.Seats {
		shares = append(shares, 100*min(seat.Best, room.Options.Goal)/room.Options.Goal)
		if seat.Kind == string(race.Human) && seat.Status == string(race.Playing) && seat.Connected {
			people++
		}
	}
	if people == 0 || room.PausedAt != 0 {
		return 0
	}
	slices.Sort(shares)
	points := 100*min(people, 2) + people
	if len(shares) > 1 {
		points += shares[len(shares)-2] // high only if the race is both far along and close
	}
	if room.Options.Watch != race.WatchProgress {
		points += 1000
	}
	return points
}
