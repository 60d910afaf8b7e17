package web

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

// partyAPI is the routes that make, show, join and leave a party.
type partyAPI struct {
	identity identity
	find     partyFinder
	parties  *parties.Parties
}

func (api partyAPI) answer(c *call, status int, code string) error {
	view, err := api.find.view(c, code)
	if err != nil {
		return err
	}
	return c.json(status, json.RawMessage(protocol.Encode(view.Message())))
}

func (api partyAPI) get(c *call) error { return api.answer(c, http.StatusOK, c.PathValue("code")) }

func (api partyAPI) create(c *call) error {
	host, err := api.identity.host(c)
	if err != nil {
		return err
	}
	var body struct {
		Name    string      `json:"name"`
		Rounds  *int        `json:"rounds"`
		Options roomRequest `json:"options"`
	}
	if err := c.readJSON(&body); err != nil {
		return err
	}
	code, err := api.parties.Create(c.Context(), host, body.Name, party.Settings{Options: body.Options.Request, Rounds: body.Rounds}, body.Options.Bots)
	if err != nil {
		return err
	}
	c.w.Header().Set("Location", "/api/v1/parties/"+code)
	return api.answer(c, http.StatusCreated, code)
}

func (api partyAPI) createFromForm(c *call) error {
	host, err := api.identity.host(c)
	if err != nil {
		return err
	}
	options, err := requestFromForm(c.PostForm)
	if err != nil {
		return err
	}
	code, err := api.parties.Create(c.Context(), host, "", party.Settings{Options: options}, nil)
	if err != nil {
		return err
	}
	return c.redirect("/p/" + code)
}

func (api partyAPI) join(c *call) error {
	code, err := api.change(c, api.parties.Join)
	if err != nil {
		return err
	}
	return api.answer(c, http.StatusOK, code)
}

func (api partyAPI) leave(c *call) error {
	_, err := api.change(c, api.parties.Leave)
	if err == nil {
		c.w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (api partyAPI) change(c *call, change func(ctx context.Context, code, player string) error) (code string, err error) {
	player, err := api.identity.actor(c)
	if err != nil {
		return "", err
	}
	found, err := api.find.look(c, c.PathValue("code"))
	if err != nil {
		return "", err
	}
	if err := api.identity.meter.Bucket(limits.Changes, within(found.Code, c.client)).Take(); err != nil {
		return "", err
	}
	return found.Code, change(c.Context(), found.Code, player)
}
