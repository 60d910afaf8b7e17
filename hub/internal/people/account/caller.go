package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
)

// ErrUnknown refuses a token that belongs to nobody.
var ErrUnknown = refusal.New(refusal.Unauthorized, "refusal.unknownToken")

// Caller is a player as one device knows them. The zero Caller is someone anonymous.
type Caller struct {
	Player
	// Stored is false for a guest who has only looked. Keep them before they act.
	Stored bool
	// Token is the device's own, and a secret.
	Token string
}

// TakesToken reports whether a player, who may be nil, is signed in by a device's token.
func (p *Player) TakesToken(token string) bool {
	return p != nil && slices.Contains(p.Tokens, hash(token))
}

// NewGuest makes someone a player, and stores nothing.
func (a *Accounts) NewGuest() Caller { return guest(firstToken(a.site, rand.Text())) }

func guest(token string) Caller {
	id, _, _ := splitToken(token)
	return Caller{Player: Player{ID: id, Name: friendlyName(token), Tokens: []string{hash(token)}}, Token: token}
}

// Keep stores a guest, unless that is done.
func (a *Accounts) Keep(ctx context.Context, c Caller) (Caller, error) {
	if c.Stored {
		return c, nil
	}
	p, err := store.UpdateJSON(ctx, a.store, playerKey(c.ID), func(stored *Player) (*Player, error) {
		return cmp.Or(stored, &c.Player), nil // another tab may have stored them
	})
	if err != nil {
		return c, err
	}
	return Caller{*p, true, c.Token}, nil
}

// Create stores a new player with a typed name, or a friendly one for a blank.
func (a *Accounts) Create(ctx context.Context, typedName string) (Caller, error) {
	return a.create(ctx, a.NewGuest(), typedName)
}

// CreateBot is Create for a program that says it is one. Its id says so, wherever that goes.
func (a *Accounts) CreateBot(ctx context.Context, typedName string) (Caller, error) {
	return a.create(ctx, guest(model.BotPrefix+a.NewGuest().Token), typedName)
}

func (a *Accounts) create(ctx context.Context, c Caller, typedName string) (_ Caller, err error) {
	if strings.TrimSpace(typedName) != "" {
		if c.Name, err = CleanName(typedName); err != nil {
			return Caller{}, err
		}
		c.Named = true
	}
	return a.Keep(ctx, c)
}

// Authenticate finds the player whom a token belongs to.
func (a *Accounts) Authenticate(ctx context.Context, token string) (Caller, error) {
	id, secret, ok := splitToken(token)
	if !ok {
		return Caller{}, ErrUnknown
	}
	p, status, err := a.read(ctx, id)
	switch {
	case err != nil:
		return Caller{}, err
	case status == Stored && p.TakesToken(token):
		return Caller{*p, true, token}, nil
	case status == Unstored && token == firstToken(a.site, secret):
		return guest(token), nil
	}
	return Caller{}, ErrUnknown
}

// Status is what has become of an id.
type Status int

// The statuses.
const (
	Unstored Status = iota
	Stored
	Erased
)

// StatusOf takes any text for an id.
func (a *Accounts) StatusOf(ctx context.Context, id string) (Status, error) {
	if !isID(id) {
		return Unstored, nil
	}
	_, status, err := a.read(ctx, id)
	return status, err
}

func (a *Accounts) read(ctx context.Context, id string) (*Player, Status, error) {
	found, err := store.GetJSON[Player](ctx, a.store, playerKey(id), erasedKey(id))
	switch {
	case err != nil:
		return nil, Unstored, err
	case found[1] != nil:
		return nil, Erased, nil
	case found[0] != nil:
		return found[0], Stored, nil
	}
	return nil, Unstored, nil
}
