package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/views"
)

const lobbyRooms = 24

// listedRooms is the newest of the listed rooms.
func (s *Server) listedRooms() ([]views.Room, error) {
	return s.listing.get(s.Lease.Now, func(ctx context.Context) ([]views.Room, error) {
		rooms, _, err := s.Listed.Page(ctx, s.Rooms, "", 0, lobbyRooms)
		return rooms, err
	})
}

func (s *Server) lobbyPage(c *call) error { return s.showLobby(c, http.StatusOK, views.Lobby{}) }

func (s *Server) showLobby(c *call, status int, lobby views.Lobby) (err error) {
	if err := s.welcome(c); err != nil {
		return err
	}
	if lobby.Rooms, err = s.listedRooms(); err != nil {
		return err
	}
	if lobby.Current, err = s.currentGames(c); err != nil {
		return err
	}
	return c.html(status, views.LobbyPage(c.site(), lobby))
}

// backToLobby shows a refusal beside the form that it is about, with what was
// typed still there.
func (s *Server) backToLobby(form string) func(*call, error) error {
	return func(c *call, err error) error {
		if _, refused := refusal.Of(err); !refused {
			return err
		}
		status, refused := c.explain(err)
		return s.showLobby(c, status, views.Lobby{Typed: c.Form, Errors: map[string]string{form: refused.Sentence()}})
	}
}

func (s *Server) racesPart(c *call) error {
	rooms, err := s.listedRooms()
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.RacesPart(rooms))
}

func (s *Server) joinByCode(c *call) error {
	room, err := s.view(c, c.FormValue("code"))
	if err != nil {
		return s.backToLobby("code")(c, err)
	}
	return c.redirect("/r/" + room.Code)
}

// startFromLobby makes the room that one of the lobby's buttons asks for.
func (s *Server) startFromLobby(c *call) error {
	fragment, known := map[string]string{"race": "", "quick": "", "practice": readyOnArrival, "bot": readyOnArrival}[c.PathValue("what")]
	if !known {
		return noSuchRoute(c)
	}
	return s.backToLobby("start")(c, s.goTo(s.roomFromForm, fragment)(c))
}

func (s *Server) roomFromForm(c *call, host string) (string, error) {
	request, err := requestFromForm(c.PostForm)
	if err != nil {
		return "", err
	}
	var bots []string
	switch c.PathValue("what") {
	case "practice":
		request.Seats, request.TimeLimit, request.Countdown, request.Listed = new(1), nil, new(0), nil
	case "bot":
		request.Seats, bots = new(2), []string{c.FormValue("level")}
	}
	options, err := request.Options()
	if err != nil {
		return "", err
	}
	if c.PathValue("what") == "quick" {
		return s.Organiser.Quick(c.Context(), host, options.Variant)
	}
	return s.Organiser.Create(c.Context(), host, options, bots...)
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
			err = refusal.New(refusal.BadRequest, "%s must be a whole number, not %.20q", name, form.Get(name))
		}
		return &value
	}
	q = race.Request{
		Variant: text("variant"), Seed: text("seed"), Watch: text("watch"), Difficulty: text("difficulty"),
		Seats: number("seats"), TimeLimit: number("timeLimit"), Countdown: number("countdown"),
		Undo: new(form.Get("undo") != "no"), Listed: new(form.Get("listed") == "yes"),
	}
	return q, err
}

func (s *Server) rulesPage(c *call) error { return c.html(http.StatusOK, views.RulesPage(c.site())) }
