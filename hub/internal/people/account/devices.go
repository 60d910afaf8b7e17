package account

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// maxDevices is how many tokens a player has. One more signs the oldest out.
const maxDevices = 20

var errBadLink = refusal.New(refusal.NotFound, "this private link does not work: it was revoked, replaced, or cut short when it was copied")

// NewLink makes the token of a private link, which replaces any earlier one.
func (d Directory) NewLink(ctx context.Context, id string) (token string, err error) {
	token = newToken(id)
	_, err = d.update(ctx, id, func(p *Player) error {
		p.Link = hash(token)
		return nil
	})
	return token, err
}

// Redeem gives another device a token of its own for a private link's token.
func (d Directory) Redeem(ctx context.Context, link string) (token string, err error) {
	id, ok := ownerOf(link)
	if !ok {
		return "", errBadLink
	}
	token = newToken(id)
	_, err = d.update(ctx, id, func(p *Player) error {
		if p.Link != hash(link) {
			return errBadLink
		}
		p.Tokens = append(p.Tokens[max(len(p.Tokens)+1-maxDevices, 0):], hash(token))
		return nil
	})
	if refusal.Is(err, refusal.NotFound) {
		return "", errBadLink
	}
	return token, err
}

// Revoke ends the private link, and signs out every device but the caller's.
func (d Directory) Revoke(ctx context.Context, caller Caller) error {
	_, err := d.update(ctx, caller.ID, func(p *Player) error {
		if !p.Accepts(caller.Credential) {
			return ErrUnknown
		}
		p.Link, p.Tokens = "", []string{caller.Credential}
		return nil
	})
	return err
}
