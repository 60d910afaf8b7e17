package web

import (
	"encoding/json"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

type roomAPI struct {
	find  roomFinder
	show  presenter
	lobby *lobby.Lobby
}

// roomJSON is a room in the form that the socket gives it.
func roomJSON(view visibility.View) json.RawMessage { return protocol.Encode(view.Message()) }

func (api roomAPI) get(c *call) error {
	view, err := api.find.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, roomJSON(view))
}

func (api roomAPI) list(c *call) error {
	skip, limit, err := c.pageIn(api.lobby.Cursors())
	if err != nil {
		return err
	}
	page, next, err := api.lobby.Page(c.Context(), skip, limit)
	if err != nil {
		return err
	}
	cursor, err := api.lobby.Cursors().At(c.Context(), next)
	if err != nil {
		return err
	}
	rooms, err := api.show.views(c.Context(), page, visibility.Viewer{Player: c.viewerID()})
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, struct {
		Rooms []json.RawMessage `json:"rooms"`
		Next  string            `json:"next,omitempty"`
	}{values(rooms, roomJSON), cursor})
}

func (api roomAPI) record(c *call) error {
	view, err := api.find.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	record, err := view.Record()
	if err != nil {
		return err
	}
	return c.record(view.Code, record)
}
