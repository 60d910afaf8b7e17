package moderation

import (
	"context"
	"fmt"

	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

func (m action) showParty(ctx context.Context, code string) error {
	party, err := m.Parties.Look(ctx, code)
	if err != nil {
		return err
	}
	players, err := m.Accounts.Find(ctx, party.Named()...)
	if err != nil {
		return err
	}
	shown := party.For(ctx, "", visibility.TellApart(party.Named(), players.Name))
	fmt.Fprintf(m.out, "%s %q, round %d in room %s\n", code, shown.Name, shown.Round, shown.Room)
	for _, member := range shown.Members {
		fmt.Fprintf(m.out, "%s %q %s%s\n", member.Player, member.Name, member.Kind, map[bool]string{true: ", host"}[member.Player == party.Host])
	}
	return nil
}

func (m action) resetPartyName(ctx context.Context, code string) error {
	err := m.Parties.ResetName(ctx, code)
	if err != nil {
		return err
	}
	return m.showParty(ctx, code)
}

func (m action) closeParty(ctx context.Context, code string) error {
	err := m.Parties.Close(ctx, code)
	if err == nil {
		fmt.Fprintf(m.out, "Closed party %s.\n", code)
	}
	return err
}
