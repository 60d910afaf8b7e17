package parties

import (
	"context"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

// names keeps what parties are called beside their logs, so that deleting one is real.
type names struct{ store store.Store }

func nameKey(code string) string { return "party-name/" + code }

// CleanName gives a typed name as a party would have it. A blank is no name.
func CleanName(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	return plaintext.Clean("refusal.partyName", typed, maxNameLength)
}

func (n names) get(ctx context.Context, p *party.State) (string, error) {
	if p.NamedBy == "" {
		return "", nil
	}
	found, err := store.GetJSON[string](ctx, n.store, nameKey(p.Code))
	if err != nil || found[0] == nil {
		return "", err
	}
	return *found[0], nil
}

func (n names) set(ctx context.Context, code, name string) error {
	if name == "" {
		return n.store.Delete(ctx, nameKey(code))
	}
	_, err := store.UpdateJSON(ctx, n.store, nameKey(code), func(*string) (*string, error) { return &name, nil })
	return err
}
