package web

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

const framesPage = 1000

// replays is what follows a finished game: its replay, its review and its ghost.
type replays struct {
	find     roomFinder
	meter    *limits.Meter
	reviewer *review.Reviewer
}

func (c *call) frames(replay visibility.Replay) error {
	skip, err := c.skip()
	if err != nil {
		return err
	}
	frames, err := replay.Frames(skip, framesPage)
	if err != nil {
		return err
	}
	next := ""
	if skip+framesPage < replay.Len() {
		next = strconv.Itoa(skip + framesPage)
	}
	return c.json(http.StatusOK, struct {
		Frames []visibility.Frame `json:"frames"`
		Next   string             `json:"next,omitempty"`
		Held   bool               `json:"held,omitempty"`
	}{frames, next, replay.Held})
}

func (r replays) frames(c *call) error {
	room, viewer, err := r.find.inPath(c)
	if err != nil {
		return err
	}
	replay, err := room.Replay(room.Access(viewer), c.seat())
	if err != nil {
		return err
	}
	return c.frames(replay)
}

func (r replays) review(c *call) error {
	room, _, err := r.find.inPath(c)
	if err != nil {
		return err
	}
	run, err := room.PublicRun(c.seat())
	if err != nil {
		return err
	}
	if run.Seat.Status == race.Won {
		return refusal.ForPrograms(refusal.BadRequest, "this game was won, so there is nothing to review")
	}
	admit := func() error {
		return cmp.Or(r.meter.MayStore(c.client), r.meter.Bucket(limits.SolverWork, c.client).Take())
	}
	finding, err := r.reviewer.Review(c.Context(), room.Code, run, admit)
	if err != nil {
		return err
	}
	frames, err := finding.Frames(run)
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, struct {
		*review.Finding
		Frames []visibility.Frame `json:"frames"`
	}{finding, frames})
}

func (r replays) page(c *call) error {
	view, err := r.find.view(c, c.PathValue("code"))
	if err == nil {
		if _, err = view.Replay(view.Access, firstSeat(view)); view.Day != "" && refusal.Is(err, refusal.NotPublic) {
			status, refused := c.explain(err)
			return c.html(status, views.ProblemPage(c.site(), views.Problem{Title: "Not yet", Message: refused.Text, OfferDaily: true}))
		}
	}
	if err != nil {
		return err
	}
	room := roomValue(view)
	for _, text := range c.URL.Query()["seat"] {
		if seat, err := strconv.Atoi(text); err == nil && len(room.Picked) < race.MaxSeats {
			room.Picked = append(room.Picked, seat)
		}
	}
	return c.html(http.StatusOK, views.ReplayPage(c.site(), room))
}

func firstSeat(view visibility.View) int {
	if len(view.Seats) == 0 {
		return -1
	}
	return view.Seats[0].Number
}

func (r replays) ghostPage(c *call) error {
	view, err := r.find.view(c, c.PathValue("code"))
	if err == nil {
		_, err = view.PublicRun(c.seat())
	}
	if err == nil && view.TakenUp {
		err = matchmaking.ErrTakenUp
	}
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.GhostPage(c.site(), roomValue(view), c.seat()))
}
