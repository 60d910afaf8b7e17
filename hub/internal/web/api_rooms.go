package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

// roomJSON is a room in the form that the socket gives it.
func roomJSON(view views.Room) json.RawMessage { return protocol.Encode(protocol.Room{Room: view}) }

func (s *Server) answerWithRoom(c *call, status int, code string) error {
	view, err := s.view(c, code)
	if err != nil {
		return err
	}
	return c.json(status, roomJSON(view))
}

func (s *Server) createRoom(c *call, host string) (string, error) {
	var body struct {
		race.Request
		Bots []string `json:"bots"`
	}
	if err := c.readJSON(&body); err != nil {
		return "", err
	}
	options, err := body.Options()
	if err != nil {
		return "", err
	}
	return s.Organiser.Create(c.Context(), host, options, body.Bots...)
}

func (s *Server) getRoom(c *call) error {
	return s.answerWithRoom(c, http.StatusOK, c.PathValue("code"))
}

func (s *Server) listRooms(c *call) error {
	skip, limit, err := s.pageOf(c, s.Listed.Set)
	if err != nil {
		return err
	}
	page, next, err := s.Listed.Page(c.Context(), s.Rooms, c.viewerID(), skip, limit)
	if err != nil {
		return err
	}
	cursor, err := s.cursorAt(c, s.Listed.Set, next)
	if err != nil {
		return err
	}
	rooms := make([]json.RawMessage, len(page))
	for i, view := range page {
		rooms[i] = roomJSON(view)
	}
	return c.json(http.StatusOK, struct {
		Rooms []json.RawMessage `json:"rooms"`
		Next  string            `json:"next,omitempty"`
	}{rooms, cursor})
}

func (s *Server) getRecord(c *call) error {
	var code string
	var record *rules.Record
	err := s.look(c, c.PathValue("code"), func(room visibility.Scene, viewer visibility.Viewer) (err error) {
		code = room.Code
		record, err = room.Record(viewer)
		return err
	})
	if err != nil {
		return err
	}
	return c.record(code, record)
}

func (c *call) record(name string, record *rules.Record) error {
	c.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	c.w.Header().Set("Content-Disposition", fmt.Sprintf(`inline; filename="canfield-%s.txt"`, name))
	_, _ = io.WriteString(c.w, record.String())
	return nil
}
