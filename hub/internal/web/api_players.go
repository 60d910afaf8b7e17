package web

import "net/http"

type playerBody struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token,omitempty"`
}

func (s *Server) createPlayer(c *call) error {
	var body playerBody
	if err := c.readJSON(&body); err != nil {
		return err
	}
	token, err := s.newPlayer(c, body.Name)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, playerBody{c.caller.ID, c.caller.Name, token})
}

func (s *Server) getMe(c *call) error {
	id, err := c.player()
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, playerBody{ID: id, Name: c.caller.Name})
}

func (s *Server) renameMe(c *call) error {
	id, err := c.player()
	if err != nil {
		return err
	}
	var body playerBody
	if err := c.readJSON(&body); err != nil {
		return err
	}
	renamed, err := s.Players.Rename(c.Context(), id, body.Name)
	if err != nil {
		return err
	}
	s.PlayerChanged(c.Context(), id)
	return c.json(http.StatusOK, playerBody{ID: id, Name: renamed.Name})
}

func (s *Server) deleteMe(c *call) error {
	if _, err := c.player(); c.caller.Player == nil {
		return err
	}
	if err := s.Erase(c.Context(), c.caller.ID); err != nil {
		return err
	}
	c.w.WriteHeader(http.StatusNoContent)
	return nil
}
