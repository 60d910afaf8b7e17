package account

import (
	"cmp"
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// BorrowName gives a player the name of another, whose place in a party they have taken.
func (a *Accounts) BorrowName(ctx context.Context, id, from string) error {
	found, err := a.Find(ctx, from)
	if err != nil || found[from] == nil {
		return err
	}
	_, err = a.change(ctx, id, func(p *Player) error {
		p.Name, p.OwnName, p.Named = found[from].Name, cmp.Or(p.OwnName, p.Name), true
		return nil
	})
	return err
}

// ReturnName undoes BorrowName, unless the player has chosen another since, or is gone.
func (a *Accounts) ReturnName(ctx context.Context, id string) error {
	_, err := a.change(ctx, id, func(p *Player) error {
		p.Name, p.OwnName = cmp.Or(p.OwnName, p.Name), ""
		return nil
	})
	if refusal.Is(err, refusal.NotFound) {
		return nil
	}
	return err
}
