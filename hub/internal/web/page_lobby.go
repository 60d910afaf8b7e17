package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/limits"
	"github.com/canfield-race/canfield/hub/internal/race"
	"github.com/canfield-race/canfield/hub/internal/refusal"
	"github.com/canfield-race/canfield/views"
)

const lobbyRooms = 24

// listedRooms is the newest of the listed rooms.
func (s *Server) listedRooms() ([]views.Room, error) {
	return s.listing.get(s.Lease.Now, func() ([]views.Room, error) {
		// Others share the answer, so it outlives the request that asked.
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		rooms, _, err := s.Listed.Page(ctx, s.Rooms, 0, lobbyRooms)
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
	return c.html(status, views.LobbyPage(c.site(), lobby))
}

// backToLobby shows a refusal beside the form that it is about, with what was
// typed still there.
func (s *Server) backToLobby(c *call, form string, err error) error {
	if _, refused := refusal.Of(err); !refused {
		return err
	}
	status, refused := c.explain(err)
	return s.showLobby(c, status, views.Lobby{Typed: c.Form, Errors: map[string]string{form: refused.Sentence()}})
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
		return s.backToLobby(c, "code", err)
	}
	return c.redirect("/r/" + room.Code)
}

func (s *Server) renameFromLobby(c *call) error {
	id, err := s.guest(c)
	if err == nil {
		err = c.readForm()
	}
	if err == nil {
		_, err = s.Players.Rename(c.Context(), id, c.FormValue("name"))
	}
	if err != nil {
		return s.backToLobby(c, "name", err)
	}
	return c.redirect("/")
}

func (s *Server) startFromLobby(c *call) error {
	host, err := s.guest(c)
	if err == nil {
		err = c.readForm()
	}
	if err == nil {
		err = s.Meter.Bucket(limits.NewRooms, c.client).Take()
	}
	var path string
	if err == nil {
		path, err = s.start(c, host)
	}
	if err != nil {
		return s.backToLobby(c, "start", err)
	}
	return c.redirect(path)
}

// readyOnArrival has a room's page say ready as soon as it is connected, so
// that no clock runs while the page loads.
const readyOnArrival = "#ready"

// start makes the room that a button asks for, and gives its page.
func (s *Server) start(c *call, host string) (path string, err error) {
	request, err := requestFromForm(c.PostForm)
	if err != nil {
		return "", err
	}
	what, arrival := c.PathValue("what"), ""
	switch what {
	case "race":
	case "practice":
		request.Seats, request.TimeLimit, request.Countdown, request.Listed = new(1), nil, new(0), nil
		arrival = readyOnArrival
	default:
		return "", noSuchRoute(c)
	}
	options, err := request.Options()
	if err != nil {
		return "", err
	}
	code, err := s.Organiser.Create(c.Context(), host, options)
	return "/r/" + code + arrival, err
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
