package lobby

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/hub/model"
)

func newParty(c *shared.Call) error {
	host, err := c.NewHost()
	if err != nil {
		return err
	}
	options, err := requestFromForm(c.PostForm)
	if err != nil {
		return err
	}
	code, err := c.Parties.Create(c.Context(), host, "", party.Settings{Options: options}, nil)
	if err != nil {
		return err
	}
	return c.Redirect("/p/" + code)
}

func newRace(c *shared.Call, host string) (string, error) {
	return newRoom(c, host, func(*race.Request) {})
}

func newPractice(c *shared.Call, host string) (string, error) {
	return newRoom(c, host, func(q *race.Request) {
		q.Seats, q.TimeLimit, q.Countdown, q.Listed, q.Closing = new(1), nil, new(0), nil, nil
	})
}

func newBotRace(c *shared.Call, host string) (string, error) {
	return newRoom(c, host, func(q *race.Request) { q.Seats = new(2) }, c.FormValue("level"))
}

func newRoom(c *shared.Call, host string, adjust func(*race.Request), bots ...string) (string, error) {
	options, err := optionsFromForm(c.PostForm, adjust)
	if err != nil {
		return "", err
	}
	return c.Matchmaker.Create(c.Context(), host, options, bots...)
}

func newQuickRace(c *shared.Call, player string) (string, error) {
	options, err := optionsFromForm(c.PostForm, func(*race.Request) {})
	if err != nil {
		return "", err
	}
	return c.QuickRaces.Seat(c.Context(), player, options.Variant)
}

func optionsFromForm(form url.Values, adjust func(*race.Request)) (model.Options, error) {
	q, err := requestFromForm(form)
	if err != nil {
		return model.Options{}, err
	}
	adjust(&q)
	return q.Options()
}

// requestFromForm reads the lobby's options. A blank field leaves the default.
func requestFromForm(form url.Values) (q race.Request, err error) {
	text := func(name string) *string {
		if value := form.Get(name); strings.TrimSpace(value) != "" {
			return &value
		}
		return nil
	}
	number := func(name string) *int {
		if text(name) == nil {
			return nil
		}
		value, unreadable := strconv.Atoi(strings.TrimSpace(form.Get(name)))
		if unreadable != nil {
			err = refusal.ForPrograms(refusal.BadRequest, "%s must be a whole number, not %.20q", name, form.Get(name))
		}
		return &value
	}
	q = race.Request{
		Variant: text("variant"), Seed: text("seed"), Watch: text("watch"), Difficulty: text("difficulty"),
		Seats: number("seats"), TimeLimit: number("timeLimit"), Countdown: number("countdown"), Goal: number("goal"), Closing: number("closing"),
		Undo: new(form.Get("undo") != "no"), Listed: new(form.Get("listed") == "yes"),
	}
	return q, err
}
