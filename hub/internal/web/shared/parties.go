package shared

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
)

// FindParty takes a code as it was typed, and reads with Parties.Visit, or with Parties.Look for someone who has
// not come to race. A client that has guessed too often is shown only its own.
func FindParty(c *Call, typed string, read func(context.Context, string) (*parties.Snapshot, error)) (p *parties.Snapshot, err error) {
	code, err := roomcode.Parse(typed)
	if err == nil {
		p, err = read(c.Context(), code)
	}
	return p, MeterGuess(c, code, err, err == nil && p.Member(c.ViewerID()) != nil)
}

// InParty is the route of the party whose code is in the path.
func InParty(read func(context.Context, string) (*parties.Snapshot, error), handle func(*Call, *parties.Snapshot) error) Handler {
	return func(c *Call) error {
		p, err := FindParty(c, c.PathValue("code"), read)
		if err != nil {
			return err
		}
		return handle(c, p)
	}
}

// ShowParty is a party as the caller sees it. The names are also of some more players.
func ShowParty(c *Call, p *parties.Snapshot, more ...string) (*model.Party, visibility.Names, error) {
	named := p.Named(more...)
	players, err := c.Accounts.Find(c.Context(), named...)
	names := visibility.TellApart(named, players.Name)
	return p.For(c.Context(), c.ViewerID(), names), names, err
}

// ShowParties is ShowParty for a list.
func ShowParties(c *Call, all []*parties.Snapshot) (shown []*model.Party, err error) {
	shown = make([]*model.Party, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		shown[i], _, err = ShowParty(c, all[i])
	}
	return shown, err
}

// RoundOf is a party's present round as the caller sees it, or nil.
func RoundOf(c *Call, p *parties.Snapshot) (*model.Room, error) {
	if p.Current == nil {
		return nil, nil
	}
	return ViewRoom(c, p.Room)
}

// Within is whom a limit goes by in one room or party.
func Within(code, who string) string { return code + "/" + who }
