package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// maxDevices is how many tokens a player has. One more signs the oldest out.
const maxDevices = 20

var errBadLink = refusal.New(refusal.NotFound, "refusal.badLink")

// Devices counts the devices that are signed in as the caller's player.
func (c Caller) Devices() (count int) {
	for _, token := range c.Tokens {
		if token == hash(c.Token) || !slices.Contains(c.Left, token) {
			count++
		}
	}
	return count
}

func (c Caller) linkWith(salt string) string { return c.ID + "." + derive("link", c.Token, salt) }

// LinkToken is the private link's token, or "" unless this device made the link.
func (c Caller) LinkToken() string {
	if token := c.linkWith(c.LinkSalt); hash(token) == c.Link {
		return token
	}
	return ""
}

// NewLink makes a private link in place of the one with this LinkSalt. If the
// player has another by now, as after a second tap, that one stays.
func (a *Accounts) NewLink(ctx context.Context, c Caller, replacedSalt string) (Caller, error) {
	return a.changeOwn(ctx, c, func(p *Player) {
		if p.Link == "" || p.LinkSalt == replacedSalt {
			p.LinkSalt = rand.Text()[:12]
			p.Link = hash(c.linkWith(p.LinkSalt))
		}
	})
}

// Revoke ends the private link, and signs out every device but the caller's.
func (a *Accounts) Revoke(ctx context.Context, c Caller) error {
	_, err := a.changeOwn(ctx, c, func(p *Player) { p.Link, p.LinkSalt, p.Tokens, p.Left = "", "", []string{hash(c.Token)}, nil })
	return err
}

func (a *Accounts) changeOwn(ctx context.Context, c Caller, alter func(*Player)) (Caller, error) {
	p, err := a.change(ctx, c.ID, func(p *Player) error {
		if !p.TakesToken(c.Token) {
			return ErrUnknown
		}
		alter(p)
		return nil
	})
	if err == nil {
		c.Player = *p
	}
	return c, err
}

// LinkOwner is the id of the player whom a private link's token claims to be.
func LinkOwner(link string) string {
	id, _, _ := splitToken(link)
	return id
}

// Redeem makes a device, which is now the caller, the player of a private link's
// token. It is one device, however often it asks.
func (a *Accounts) Redeem(ctx context.Context, link string, now Caller) (Caller, error) {
	id, _, ok := splitToken(link)
	if !ok {
		return Caller{}, errBadLink
	}
	token := now.Token
	if now.ID != id {
		token = id + "." + derive("device", link, cmp.Or(now.Token, rand.Text()))
	}
	p, err := a.change(ctx, id, func(p *Player) error {
		if p.Link != hash(link) {
			return errBadLink
		}
		if !slices.Contains(p.Tokens, hash(token)) {
			p.Tokens = append(p.Tokens[max(len(p.Tokens)+1-maxDevices, 0):], hash(token))
		}
		return nil
	})
	if refusal.Is(err, refusal.NotFound) {
		return Caller{}, errBadLink
	} else if err != nil {
		return Caller{}, err
	}
	if now.Stored && now.ID != id {
		a.noteLeft(ctx, now)
	}
	return Caller{*p, true, token}, nil
}

// noteLeft stops counting a device. Its token stays good, for the pages that are
// still open as its player, so a failure costs only the count.
func (a *Accounts) noteLeft(ctx context.Context, c Caller) {
	_, _ = a.changeOwn(ctx, c, func(p *Player) {
		p.Left = slices.DeleteFunc(slices.Clone(p.Tokens), func(token string) bool {
			return token != hash(c.Token) && !slices.Contains(p.Left, token)
		})
	})
}
