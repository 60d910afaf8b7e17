package account

import (
	"context"
	"crypto/rand"
)

func (c Caller) linkWith(salt string) string { return c.ID + "." + derive("link", c.Token, salt) }

// LinkToken is the private link's token, or "" unless this device made the link.
func (c Caller) LinkToken() string {
	if token := c.linkWith(c.LinkSalt); hash(token) == c.Link {
		return token
	}
	return ""
}

func (p *Player) endLink() { p.Link, p.LinkSalt, p.LinkMaker = "", "", "" }

// NewLink makes a private link in place of the one with this LinkSalt. If the
// player has another by now, as after a second tap, that one stays.
func (a *Accounts) NewLink(ctx context.Context, c Caller, replacedSalt string) (Caller, error) {
	p, err := a.change(ctx, c.ID, c.ifSignedIn(func(p *Player) error {
		if p.Link == "" || p.LinkSalt == replacedSalt {
			p.LinkSalt = rand.Text()[:12]
			p.Link, p.LinkMaker = hash(c.linkWith(p.LinkSalt)), c.Device()
		}
		return nil
	}))
	if err == nil {
		c.Player = *p
	}
	return c, err
}
