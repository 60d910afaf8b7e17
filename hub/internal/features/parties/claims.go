package parties

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

// Claim is party.Party's.
func (ps *Parties) Claim(ctx context.Context, code, newcomer, place string) error {
	return ps.moving(ctx, code, newcomer, func(p *party.Party, by party.Asker) (*party.Event, error) { return p.Claim(by, place) })
}

// Approve is party.Party's, unless the newcomer has been banned or deleted meanwhile.
func (ps *Parties) Approve(ctx context.Context, code, player, newcomer string) error {
	found, err := ps.with.Accounts.Find(ctx, newcomer)
	if err != nil {
		return err
	} else if found[newcomer] == nil || found[newcomer].Banned {
		return refusal.New(refusal.BadRequest, "refusal.claim.none")
	}
	return ps.moving(ctx, code, player, func(p *party.Party, by party.Asker) (*party.Event, error) { return p.Approve(by, newcomer) })
}

// Undo is party.Party's.
func (ps *Parties) Undo(ctx context.Context, code, player, from string) error {
	return ps.moving(ctx, code, player, func(p *party.Party, by party.Asker) (*party.Event, error) { return p.Undo(by, from) })
}

// moving is Ask for a request that may move a place. Its name goes with it, which the accounts keep.
func (ps *Parties) moving(ctx context.Context, code, player string, request Request) error {
	var before []party.Move
	var event *party.Event
	err := ps.Ask(ctx, code, player, func(p *party.Party, by party.Asker) (_ *party.Event, refused error) {
		event, refused = request(p, by)
		before = p.Moves
		return event, refused
	})
	if err != nil || event == nil {
		return err
	}
	after, _, err := ps.logs.read(ctx, code)
	lacks := func(moves []party.Move, m party.Move) bool { return !slices.ContainsFunc(moves, m.Is) }
	for _, m := range after.Moves {
		if err == nil && lacks(before, m) {
			err = ps.with.Accounts.BorrowName(ctx, m.To, m.From)
		}
	}
	for _, m := range before {
		if err == nil && len(after.Moves) < len(before) && lacks(after.Moves, m) {
			err = ps.with.Accounts.ReturnName(ctx, m.To)
		}
	}
	return err
}
