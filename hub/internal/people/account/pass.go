package account

import (
	"context"
	"crypto/rand"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
)

var errBadLink = refusal.New(refusal.NotFound, "refusal.badLink")

// Passes makes pairings, and signs devices in by those and by private links.
type Passes struct {
	accounts *Accounts
	expiry   schedule.Schedule
}

// A Pass lets another device be a player. It is a pairing's code, or the token of a private link.
type Pass struct {
	Text string
	// Held has the tokens that the device has, good or not, with the one in use first. A device
	// that has any is one device, however often it shows the pass.
	Held []string
}

// tokenFor is the token that the device has for a player, or will get.
func (pass Pass) tokenFor(p *Player) string {
	for _, token := range pass.Held {
		if p.TakesToken(token) {
			return token
		}
	}
	seed := rand.Text()
	if len(pass.Held) > 0 {
		seed = pass.Held[0]
	}
	return p.ID + "." + derive("device", pass.Text, seed)
}

// Peek finds the player of a pass, and does not use it up.
func (ps Passes) Peek(ctx context.Context, pass Pass) (*Player, error) {
	if !IsToken(pass.Text) {
		p, _, err := ps.tryCode(ctx, pass, false)
		return p, err
	}
	p, _, err := ps.accounts.read(ctx, OwnerOf(pass.Text))
	if err == nil && (p == nil || p.Link != hash(pass.Text)) {
		return nil, errBadLink
	}
	return p, err
}

// Redeem signs a device in as the player of a pass.
func (ps Passes) Redeem(ctx context.Context, pass Pass) (Caller, error) {
	if !IsToken(pass.Text) {
		return ps.redeemCode(ctx, pass)
	}
	p, err := ps.Peek(ctx, pass)
	if err != nil {
		return Caller{}, err
	}
	return ps.signIn(ctx, pass.tokenFor(p), errBadLink, func(p *Player) bool { return p.Link == hash(pass.Text) })
}

// signIn gives a player a token if that is still allowed, and otherwise refuses.
func (ps Passes) signIn(ctx context.Context, token string, refused error, allowed func(*Player) bool) (Caller, error) {
	p, err := ps.accounts.change(ctx, OwnerOf(token), func(p *Player) error {
		if !allowed(p) {
			return refused
		}
		p.addDevice(token, ps.accounts.today())
		return nil
	})
	if refusal.Is(err, refusal.NotFound) {
		return Caller{}, refused
	} else if err != nil {
		return Caller{}, err
	}
	return Caller{*p, true, token}, nil
}
