package web

import (
	"net/http"
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// newRooms is every route that leads a player into a room, by form or by API.
type newRooms struct {
	identity   identity
	find       roomFinder
	matchmaker *matchmaking.Matchmaker
	quickRaces *matchmaking.QuickRaces
	challenges *daily.Challenges
}

// roomMaker makes or finds a room for a player, and gives its code.
type roomMaker func(c *call, player string) (code string, err error)

func (n newRooms) run(c *call, room roomMaker) (string, error) {
	player, err := n.identity.host(c)
	if err != nil {
		return "", err
	}
	return room(c, player)
}

// answerWith is the API's route to a room.
func (n newRooms) answerWith(status int, room roomMaker) handler {
	return func(c *call) error {
		code, err := n.run(c, room)
		if err != nil {
			return err
		}
		view, err := n.find.view(c, code)
		if err != nil {
			return err
		}
		if status == http.StatusCreated {
			c.w.Header().Set("Location", "/api/v1/rooms/"+code)
		}
		return c.json(status, roomJSON(view))
	}
}

// readyOnArrival has a room's page say ready as soon as it is connected, so
// that no clock runs while the page loads.
const readyOnArrival = "#ready"

// goTo is a form's route to a room's page.
func (n newRooms) goTo(room roomMaker, fragment string) handler {
	return func(c *call) error {
		code, err := n.run(c, room)
		if err != nil {
			return err
		}
		return c.redirect("/r/" + code + fragment)
	}
}

// roomRequest is a room's options in JSON.
type roomRequest struct {
	race.Request
	Bots []string `json:"bots"`
}

func (n newRooms) fromJSON(c *call, host string) (string, error) {
	var body roomRequest
	if err := c.readJSON(&body); err != nil {
		return "", err
	}
	options, err := body.Options()
	if err != nil {
		return "", err
	}
	return n.matchmaker.Create(c.Context(), host, options, body.Bots...)
}

func (n newRooms) ghost(c *call, player string) (string, error) {
	room, _, err := n.find.inPath(c)
	if err != nil {
		return "", err
	}
	return n.matchmaker.Challenge(c.Context(), room, c.seat(), player)
}

func (n newRooms) takeUp(c *call, player string) (string, error) {
	room, _, err := n.find.inPath(c)
	if err != nil {
		return "", err
	}
	moves, err := strconv.Atoi(c.FormValue("n"))
	if err != nil {
		return "", refusal.ForPrograms(refusal.BadRequest, "n must be a number of moves, not %.20q", c.FormValue("n"))
	}
	return n.matchmaker.TakeUp(c.Context(), room, c.seat(), moves, player)
}

func (n newRooms) again(c *call, player string) (string, error) {
	room, _, err := n.find.inPath(c)
	if err != nil {
		return "", err
	}
	return n.matchmaker.Again(c.Context(), room.Code, player, c.FormValue("deal") == "same")
}

func (n newRooms) quick(c *call, player string) (string, error) {
	variant, err := c.variant()
	if err != nil {
		return "", err
	}
	return n.quickRaces.Seat(c.Context(), player, variant)
}

func (n newRooms) daily(c *call, player string) (string, error) {
	variant, err := c.variant()
	if err != nil {
		return "", err
	}
	return n.challenges.Enter(c.Context(), variant, player)
}
