package web

import (
	"context"
	"errors"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// proof is how a request said who makes it.
type proof int

const (
	noProof proof = iota
	bearerToken
	goodCookie
	// deadCookie is one that is revoked, erased or another server's. Its browser
	// becomes a new guest.
	deadCookie
)

var errBanned = refusal.ForPrograms(refusal.Forbidden, "this player is banned from this server")

// identity knows who makes a request. Looking stores nothing: a guest is stored
// when they first act.
type identity struct {
	accounts *account.Accounts
	meter    *limits.Meter
}

// bearer is the request's token. A proxy that signs its users in adds an authorization of its own to
// their browsers' requests: one of another scheme, or a token that is nothing like a player's.
func (c *call) bearer(site string) (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	fromBrowser := !strings.HasPrefix(c.URL.Path, "/api/") || c.cookieToken(site) != "" || c.Header.Get("Origin") != "" || c.Referer() != ""
	return token, strings.EqualFold(scheme, "Bearer") && (account.IsToken(token) || !fromBrowser)
}

func (i identity) byToken(c *call, token string) (err error) {
	c.proof = bearerToken
	c.caller, err = i.accounts.Authenticate(c.Context(), token)
	return err
}

// byCookie finds the caller, if the request names one.
func (i identity) byCookie(c *call) (err error) {
	token := c.cookieToken(i.accounts.Site())
	if token == "" {
		return nil
	}
	c.proof = goodCookie
	if c.caller, err = i.accounts.Authenticate(c.Context(), token); errors.Is(err, account.ErrUnknown) {
		c.proof, c.caller = deadCookie, i.accounts.NewGuest()
		// A page keeps the old cookie until it is loaded again, and can say what happened.
		if strings.HasPrefix(c.URL.Path, "/api/") && !c.URL.Query().Has(shownField) {
			i.welcome(c)
		}
		return nil
	}
	return err
}

// become has the browser be a player from now on, or nobody for the zero Caller.
func (i identity) become(c *call, caller account.Caller) {
	c.caller = caller
	c.setCookie(i.accounts.Site(), caller.Token)
}

// welcome makes sure that a browser has a player, and keeps its cookie fresh.
func (i identity) welcome(c *call) {
	if c.caller.ID == "" {
		i.become(c, i.accounts.NewGuest())
	} else if c.proof != bearerToken {
		i.become(c, c.caller)
	}
}

// keep stores a guest who is about to act.
func (i identity) keep(ctx context.Context, client string, caller account.Caller) (account.Caller, error) {
	if caller.Stored {
		return caller, nil
	}
	if err := i.meter.Bucket(limits.NewPlayers, client).Take(); err != nil {
		return caller, err
	}
	return i.accounts.Keep(ctx, caller)
}

// rename is metered by player, since all who see them are told.
func (i identity) rename(ctx context.Context, player, typed string) (*account.Player, error) {
	if err := i.meter.Bucket(limits.Renames, player).Take(); err != nil {
		return nil, err
	}
	return i.accounts.Rename(ctx, player, typed)
}

// actor is the id of a caller who may play, and who is stored by then.
func (i identity) actor(c *call) (id string, err error) {
	if id, err = c.player(); err == nil {
		c.caller, err = i.keep(c.Context(), c.client, c.caller)
	}
	return id, err
}

// host is the id of an actor who may make another room or party.
func (i identity) host(c *call) (string, error) {
	player, err := i.actor(c)
	if err != nil {
		return "", err
	}
	return player, i.meter.Bucket(limits.NewRooms, c.client).Take()
}

// player is the id of a caller who may play.
func (c *call) player() (string, error) {
	switch {
	case c.caller.ID == "":
		return "", refusal.ForPrograms(refusal.Unauthorized, "this needs a player: send Authorization: Bearer with a token from POST /api/v1/players")
	case c.caller.Banned:
		return "", errBanned
	}
	return c.caller.ID, nil
}

// owner is the id of a caller who asks about their own data, as even a banned player may.
func (c *call) owner() (string, error) {
	if c.caller.ID == "" {
		return c.player()
	}
	return c.caller.ID, nil
}

// viewerID is the caller's id, "" for someone anonymous or banned.
func (c *call) viewerID() string {
	id, _ := c.player()
	return id
}

// page is the route of a page that its visitor can act from.
func (i identity) page(handle handler) handler {
	return func(c *call) error {
		_, noOwnCookie := c.Cookie(siteCookie(i.accounts.Site()))
		c.justSignedOut = c.proof == deadCookie && noOwnCookie == nil
		i.welcome(c)
		return handle(c)
	}
}

// form is the route of a form, which acts only for the player that its page showed.
func (i identity) form(handle handler) handler {
	return func(c *call) error {
		if err := c.readForm(); err != nil {
			return err
		}
		if err := i.checkShown(c, c.PostForm.Get(shownField)); err != nil {
			return err
		}
		i.welcome(c)
		return handle(c)
	}
}

// ownForm is a form that changes the caller's own data, which a new guest's would
// be no use in place of. Even a banned player may use one.
func (i identity) ownForm(handle handler) handler {
	return i.form(func(c *call) (err error) {
		if c.proof == deadCookie {
			return errSignedOut
		}
		if c.caller, err = i.keep(c.Context(), c.client, c.caller); err != nil {
			return err
		}
		return handle(c)
	})
}
