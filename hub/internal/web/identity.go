package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

const (
	cookieName = "canfield"
	// cookieDays is the longest that browsers keep one. Each visit renews it.
	cookieDays = 400
)

var errBanned = refusal.New(refusal.Forbidden, "this player is banned from this server")

// bearer is the request's token. Other schemes of authorization are a proxy's own.
func (c *call) bearer() (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// identify finds the caller, if the request names one.
func (s *Server) identify(c *call) (err error) {
	if token, ok := c.bearer(); ok {
		c.caller, err = s.Players.Authenticate(c.Context(), token)
		return err
	}
	cookie, err := c.Cookie(cookieName)
	if err != nil {
		return nil
	}
	if c.caller, err = s.Players.Authenticate(c.Context(), cookie.Value); errors.Is(err, account.ErrUnknown) {
		return s.newGuest(c)
	}
	return err
}

// welcome makes sure that a browser has a player, and keeps its cookie fresh.
func (s *Server) welcome(c *call) error {
	if c.caller.Player == nil {
		return s.newGuest(c)
	}
	if cookie, err := c.Cookie(cookieName); err == nil && c.w.Header().Get("Set-Cookie") == "" {
		c.setCookie(cookie.Value)
	}
	return nil
}

func (s *Server) newGuest(c *call) error {
	token, err := s.newPlayer(c, "")
	if err == nil {
		c.setCookie(token)
	}
	return err
}

// newPlayer makes the caller a new player.
func (s *Server) newPlayer(c *call, name string) (token string, err error) {
	if err := s.Meter.Bucket(limits.NewPlayers, c.client).Take(); err != nil {
		return "", err
	}
	caller, token, err := s.Players.Create(c.Context(), name)
	if err == nil {
		c.caller = caller
	}
	return token, err
}

// setCookie gives the browser a token, or takes it away for "".
func (c *call) setCookie(token string) {
	cookie := &http.Cookie{
		Name: cookieName, Value: token, Path: "/", MaxAge: cookieDays * 24 * 60 * 60,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(c.origin, "https:"),
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(c.w, cookie)
}

// player is the id of a caller who may play.
func (c *call) player() (string, error) {
	switch {
	case c.caller.Player == nil:
		return "", refusal.New(refusal.Unauthorized, "this needs a player: send Authorization: Bearer with a token from POST /api/v1/players")
	case c.caller.Banned:
		return "", errBanned
	}
	return c.caller.ID, nil
}

// viewerID is the caller's id, "" for someone anonymous or banned.
func (c *call) viewerID() string {
	id, _ := c.player()
	return id
}
