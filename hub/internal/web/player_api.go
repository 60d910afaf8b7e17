package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

type playerAPI struct {
	identity identity
	accounts *account.Accounts
}

type playerBody struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token,omitempty"`
}

func (api playerAPI) create(c *call) error {
	var body playerBody
	if err := c.readJSON(&body); err != nil {
		return err
	}
	if err := api.identity.meter.Bucket(limits.NewPlayers, c.client).Take(); err != nil {
		return err
	}
	made, err := api.accounts.Create(c.Context(), body.Name)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, playerBody{made.ID, made.Name, made.Token})
}

func (api playerAPI) get(c *call) error {
	id, err := c.player()
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, playerBody{ID: id, Name: c.caller.Name})
}

func (api playerAPI) rename(c *call) error {
	if err := api.identity.checkShown(c, c.URL.Query().Get(shownField)); err != nil {
		return err
	}
	id, err := api.identity.actor(c)
	if err != nil {
		return err
	}
	var body playerBody
	if err := c.readJSON(&body); err != nil {
		return err
	}
	renamed, err := api.accounts.Rename(c.Context(), id, body.Name)
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, playerBody{ID: id, Name: renamed.Name})
}

// erase is open to a banned player too.
func (api playerAPI) erase(c *call) error {
	if c.proof == deadCookie {
		return refusal.New(refusal.Unauthorized, "%v, so nothing was deleted", errSignedOut)
	}
	if _, err := c.player(); c.caller.ID == "" {
		return err
	}
	if _, err := api.identity.keep(c.Context(), c.client, c.caller); err != nil {
		return err
	}
	if err := api.accounts.Erase(c.Context(), c.caller.ID); err != nil {
		return err
	}
	c.w.WriteHeader(http.StatusNoContent)
	return nil
}
