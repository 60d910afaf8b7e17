package web

import (
	"net/http"

	"github.com/canfield-race/canfield/views"
)

func (s *Server) frame(c *call, watch bool) views.Frame {
	return views.Frame{Origin: c.origin, Watch: watch}
}

// roomPage takes no seat: its script asks for one. So a chat app that fetches
// the link for a preview does not join.
func (s *Server) roomPage(c *call) error { return s.showRoom(c, false) }

func (s *Server) watchPage(c *call) error { return s.showRoom(c, true) }

func (s *Server) showRoom(c *call, watch bool) error {
	room, err := s.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	path := "/r/" + room.Code
	if watch {
		path += "/watch"
	}
	if c.URL.Path != path {
		return c.redirect(path)
	}
	if err := s.welcome(c); err != nil && !watch { // watching needs no player
		return err
	}
	return c.html(http.StatusOK, views.RoomPage(c.site(), room, s.frame(c, watch)))
}
