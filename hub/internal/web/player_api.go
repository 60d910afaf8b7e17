package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

type playerAPI struct {
	identity identity
	accounts *account.Accounts
	history  *history.History
	ratings  *ratings.Ratings
}

type playerBody struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token,omitempty"`
	Bot   bool   `json:"bot,omitempty"`
}

func (api playerAPI) create(c *call) error {
	var body playerBody
	if err := c.readJSON(&body); err != nil {
		return err
	}
	if err := api.identity.meter.Bucket(limits.NewPlayers, c.client).Take(); err != nil {
		return err
	}
	create := api.accounts.Create
	if body.Bot {
		create = api.accounts.CreateBot
	}
	made, err := create(c.Context(), body.Name)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, playerBody{made.ID, made.Name, made.Token, body.Bot})
}

func (api playerAPI) get(c *call) error {
	id, err := c.player()
	if err != nil {
		return err
	}
	return api.answer(c, id, c.caller.Name)
}

func (api playerAPI) answer(c *call, id, name string) error {
	cards, err := api.ratings.Find(c.Context(), id)
	if err != nil {
		return err
	}
	shown := map[rules.Variant]protocol.Rating{}
	for _, variant := range rules.Variants() {
		shown[variant] = cards[id].Shown(variant)
	}
	return c.json(http.StatusOK, struct {
		playerBody
		Ratings map[rules.Variant]protocol.Rating `json:"ratings"`
	}{playerBody{ID: id, Name: name, Bot: race.IsBot(id)}, shown})
}

func (api playerAPI) games(c *call) error {
	id, err := c.owner()
	if err != nil {
		return err
	}
	cursors := paging.Cursors{Set: api.history.List(id)}
	skip, limit, err := c.pageIn(cursors)
	if err != nil {
		return err
	}
	games, next, err := api.history.Page(c.Context(), id, skip, limit)
	if err != nil {
		return err
	}
	cursor, err := cursors.At(c.Context(), next)
	if err != nil {
		return err
	}
	type game struct {
		history.Game
		Won bool `json:"won"`
	}
	return c.json(http.StatusOK, struct {
		Games []game `json:"games"`
		Next  string `json:"next,omitempty"`
	}{values(games, func(g history.Game) game { return game{g, g.Won()} }), cursor})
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
	renamed, err := api.identity.rename(c.Context(), id, body.Name)
	if err != nil {
		return err
	}
	return api.answer(c, id, renamed.Name)
}

// erase is open to a banned player too.
func (api playerAPI) erase(c *call) error {
	if c.proof == deadCookie {
		return refusal.ForPrograms(refusal.Unauthorized, "%v, so nothing was deleted", errSignedOut)
	}
	if _, err := c.owner(); err != nil {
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
