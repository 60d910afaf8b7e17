package me

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

type playerBody struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token,omitempty"`
	Bot   bool   `json:"bot,omitempty"`
}

func create(c *shared.Call) error {
	var body playerBody
	if err := c.ReadJSON(&body); err != nil {
		return err
	}
	if err := c.Meter.Bucket(limits.NewPlayers, c.Client).Take(); err != nil {
		return err
	}
	create := c.Accounts.Create
	if body.Bot {
		create = c.Accounts.CreateBot
	}
	made, err := create(c.Context(), body.Name)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, playerBody{made.ID, made.Name, made.Token, body.Bot})
}

func get(c *shared.Call) error {
	id, err := c.Player()
	if err != nil {
		return err
	}
	return answer(c, id, c.Caller.Name)
}

func answer(c *shared.Call, id, name string) error {
	cards, err := c.Ratings.Find(c.Context(), id)
	if err != nil {
		return err
	}
	shown := map[rules.Variant]model.Rating{}
	for _, variant := range rules.Variants() {
		shown[variant] = cards[id].Shown(variant)
	}
	return c.JSON(http.StatusOK, struct {
		playerBody
		Ratings map[rules.Variant]model.Rating `json:"ratings"`
	}{playerBody{ID: id, Name: name, Bot: model.IsBot(id)}, shown})
}

func games(c *shared.Call) error {
	id, err := c.Owner()
	if err != nil {
		return err
	}
	type game struct {
		model.Game
		Won bool `json:"won"`
	}
	page, cursor, err := shared.ReadPage(c, paging.Cursors{Set: c.History.List(id)}, func(skip, limit int) ([]model.Game, int, error) {
		return c.History.Page(c.Context(), id, skip, limit)
	})
	if err != nil {
		return err
	}
	games := make([]game, len(page))
	for i, g := range page {
		games[i] = game{g, g.Won()}
	}
	return c.JSON(http.StatusOK, struct {
		Games []game `json:"games"`
		Next  string `json:"next,omitempty"`
	}{games, cursor})
}

func rename(c *shared.Call) error {
	id, err := c.Actor()
	if err != nil {
		return err
	}
	var body playerBody
	if err := c.ReadJSON(&body); err != nil {
		return err
	}
	renamed, err := c.Rename(c.Context(), id, body.Name)
	if err != nil {
		return err
	}
	return answer(c, id, renamed.Name)
}

// erase is open to a banned player too.
func erase(c *shared.Call) error {
	if c.SignedOut() {
		return refusal.ForPrograms(refusal.Unauthorized, "%v, so nothing was deleted", shared.ErrSignedOut)
	}
	if _, err := c.Owner(); err != nil {
		return err
	}
	if _, err := c.Keep(c.Context(), c.Client, c.Caller); err != nil {
		return err
	}
	if err := c.Accounts.Erase(c.Context(), c.Caller.ID); err != nil {
		return err
	}
	c.W.WriteHeader(http.StatusNoContent)
	return nil
}
