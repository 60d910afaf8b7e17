package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
)

// finder makes or finds a room for a player, and gives its code.
type finder func(c *call, player string) (code string, err error)

func (s *Server) find(c *call, room finder) (string, error) {
	player, err := c.player()
	if err != nil {
		return "", err
	}
	if err := s.Meter.Bucket(limits.NewRooms, c.client).Take(); err != nil {
		return "", err
	}
	return room(c, player)
}

// answerWith is the API's route to a room.
func (s *Server) answerWith(status int, room finder) handler {
	return func(c *call) error {
		code, err := s.find(c, room)
		if err != nil {
			return err
		}
		if status == http.StatusCreated {
			c.w.Header().Set("Location", "/api/v1/rooms/"+code)
		}
		return s.answerWithRoom(c, status, code)
	}
}

// readyOnArrival has a room's page say ready as soon as it is connected, so
// that no clock runs while the page loads.
const readyOnArrival = "#ready"

// goTo is a form's route to a room's page.
func (s *Server) goTo(room finder, fragment string) handler {
	return func(c *call) error {
		if err := s.welcome(c); err != nil {
			return err
		}
		if err := c.readForm(); err != nil {
			return err
		}
		code, err := s.find(c, room)
		if err != nil {
			return err
		}
		return c.redirect("/r/" + code + fragment)
	}
}

func (s *Server) challengeGhost(c *call, player string) (string, error) {
	room, err := s.view(c, c.PathValue("code"))
	if err != nil {
		return "", err
	}
	return s.Organiser.Challenge(c.Context(), room.Code, c.seat(), player)
}

func (s *Server) practiseAgain(c *call, player string) (string, error) {
	room, err := s.view(c, c.PathValue("code"))
	if err != nil {
		return "", err
	}
	return s.Organiser.Again(c.Context(), room.Code, player, c.FormValue("deal") == "same")
}

func (s *Server) quickRace(c *call, player string) (string, error) {
	variant, err := c.variant()
	if err != nil {
		return "", err
	}
	return s.Organiser.Quick(c.Context(), player, variant)
}
