package parties

import (
	"cmp"
	"context"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

const maxNameLength = 40

// nameKey keeps what a party is called beside its log, so that deleting that is real.
func nameKey(code string) string { return "party-name/" + code }

// CleanName gives a typed name as a party would have it. A blank is no name.
func CleanName(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	return plaintext.Clean("refusal.partyName", typed, maxNameLength)
}

func (ps *Parties) nameOf(ctx context.Context, p *party.State) (string, error) {
	if p.NamedBy == "" {
		return "", nil
	}
	name, err := store.GetOne[string](ctx, ps.with.Store, nameKey(p.Code))
	return *cmp.Or(name, new("")), err
}

// Rename gives a party a typed name, or for a blank one its host's.
func (ps *Parties) Rename(ctx context.Context, code, host, typed string) error {
	name, err := CleanName(typed)
	if err != nil {
		return err
	}
	now, err := ps.Visit(ctx, code)
	if err == nil {
		err = now.MayHost(party.Asker{Player: host, Round: now.Current})
	}
	if err != nil || name == now.Name {
		return err
	}
	return ps.setName(ctx, code, host, name)
}

// ResetName takes away the name that a party was given.
func (ps *Parties) ResetName(ctx context.Context, code string) error {
	return ps.setName(ctx, code, "", "")
}

// setName notes the author first, so that no name is stored that erasing them would miss.
func (ps *Parties) setName(ctx context.Context, code, author, name string) error {
	if name == "" {
		author = ""
	}
	if err := ps.with.Store.Delete(ctx, nameKey(code)); err != nil {
		return err
	}
	if err := ps.logs.decide(ctx, code, func(p *party.Party, _ int64) (*party.Event, error) { return p.Named(author) }); err != nil {
		return err
	}
	if name != "" {
		if _, err := store.UpdateJSON(ctx, ps.with.Store, nameKey(code), func(*string) (*string, error) { return &name, nil }); err != nil {
			return err
		}
	}
	return ps.logs.announce(ctx, code)
}
