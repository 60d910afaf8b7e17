package shared

import (
	"context"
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

// bearer is the request's token. A proxy that signs its users in adds an authorization of its own to
// their browsers' requests: one of another scheme, or a token that is nothing like a player's.
func (c *Call) bearer() (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	fromBrowser := !strings.HasPrefix(c.URL.Path, "/api/") || c.cookieToken() != "" || c.Header.Get("Origin") != "" || c.Referer() != ""
	return token, strings.EqualFold(scheme, "Bearer") && (account.IsToken(token) || !fromBrowser)
}

// identify finds the caller.
func (c *Call) identify(crossSite bool) (err error) {
	// Another site can have a browser send its cookie, but never a token.
	if token, ok := c.bearer(); ok {
		c.proof = bearerToken
		c.Caller, err = c.Accounts.Authenticate(c.Context(), token)
	} else if crossSite {
		return refusal.New(refusal.Forbidden, "refusal.crossSite")
	} else {
		err = c.byCookie()
	}
	if err != nil {
		return err
	}
	c.playing = c.Caller
	err = c.actFor(c.URL.Query().Get(ShownField))
	c.Caller = c.Accounts.NoteUse(c.Context(), c.Caller, c.UserAgent())
	return err
}

// Keep stores a guest who is about to act. Looking stores nothing.
func (app *App) Keep(ctx context.Context, client string, caller account.Caller) (account.Caller, error) {
	if err := app.MeterGuest(client, caller); err != nil {
		return caller, err
	}
	return app.Accounts.Keep(ctx, caller)
}

// MeterGuest counts a guest who is about to be stored.
func (app *App) MeterGuest(client string, caller account.Caller) error {
	if caller.Stored {
		return nil
	}
	return app.Meter.Bucket(limits.NewPlayers, client).Take()
}

// Rename is metered by player, since all who see them are told.
func (app *App) Rename(ctx context.Context, player, typed string) (*account.Player, error) {
	if err := app.Meter.Bucket(limits.Renames, player).Take(); err != nil {
		return nil, err
	}
	return app.Accounts.Rename(ctx, player, typed)
}

// Actor is the id of a caller who may play, and who is stored by then.
func (c *Call) Actor() (id string, err error) {
	if id, err = c.Player(); err == nil {
		c.Caller, err = c.Keep(c.Context(), c.Client, c.Caller)
	}
	return id, err
}

// NewHost is the id of an actor who may make another room or party.
func (c *Call) NewHost() (string, error) {
	player, err := c.Actor()
	if err != nil {
		return "", err
	}
	return player, c.Meter.Bucket(limits.NewRooms, c.Client).Take()
}

// Player is the id of a caller who may play.
func (c *Call) Player() (string, error) {
	switch {
	case c.Stale != "":
		return "", c.Stale
	case c.Caller.ID == "":
		return "", refusal.ForPrograms(refusal.Unauthorized, "this needs a player: send Authorization: Bearer with a token from POST /api/v1/players")
	case c.Caller.Banned:
		return "", refusal.New(refusal.Forbidden, "refusal.banned")
	}
	return c.Caller.ID, nil
}

// Owner is the id of a caller who asks about their own data, as even a banned player may.
func (c *Call) Owner() (string, error) {
	if c.Caller.ID == "" {
		return c.Player()
	}
	return c.Caller.ID, nil
}

// ViewerID is the caller's id, "" for someone anonymous or banned.
func (c *Call) ViewerID() string {
	id, _ := c.Player()
	return id
}

// SignedOut reports whether the request's cookie is no longer known.
func (c *Call) SignedOut() bool { return c.proof == deadCookie }

// HasProof reports whether the request came with a cookie or a token.
func (c *Call) HasProof() bool { return c.proof != noProof }

// AcceptForm reads a form, and has the browser play as the player that its page showed, or else refuses it.
func (c *Call) AcceptForm() error {
	if err := c.ReadForm(); err != nil {
		return err
	} else if c.Stale != "" {
		return c.Stale
	}
	c.Welcome()
	return nil
}

// OwnData is for a form that changes the caller's own data, which a new guest's would
// be no use in place of. Even a banned player may use one.
func OwnData(handle Handler) Handler {
	return func(c *Call) (err error) {
		if c.SignedOut() {
			return ErrSignedOut
		}
		if c.Caller, err = c.Keep(c.Context(), c.Client, c.Caller); err != nil {
			return err
		}
		return handle(c)
	}
}

// RenameFromForm takes the caller's new name, and leads back to a page.
func RenameFromForm(back string) Handler {
	return func(c *Call) error {
		id, err := c.Player()
		if err == nil {
			_, err = c.Rename(c.Context(), id, c.FormValue("name"))
		}
		if err != nil {
			return err
		}
		return c.Redirect(back)
	}
}
