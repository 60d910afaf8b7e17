package web

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// partyFinder finds the party that a request names.
type partyFinder struct {
	parties  *parties.Parties
	accounts *account.Accounts
	meter    *limits.Meter
}

// byCode visits the party with a typed code. A client that has guessed too often is
// shown only its own.
func (f partyFinder) byCode(c *call, typed string) (*parties.Snapshot, error) {
	return f.read(c, typed, f.parties.Visit)
}

// look is byCode for someone who has not come to race, so a party that rests stays so.
func (f partyFinder) look(c *call, typed string) (*parties.Snapshot, error) {
	return f.read(c, typed, f.parties.Look)
}

func (f partyFinder) read(c *call, typed string, read func(context.Context, string) (*parties.Snapshot, error)) (found *parties.Snapshot, err error) {
	code, err := roomcode.Parse(typed)
	if err == nil {
		found, err = read(c.Context(), code)
	}
	return found, meterGuess(f.meter, c, code, err, err == nil && found.Member(c.viewerID()) != nil)
}

// view is that party as the caller sees it.
func (f partyFinder) view(c *call, typed string) (parties.View, error) {
	found, err := f.byCode(c, typed)
	if err != nil {
		return parties.View{}, err
	}
	return f.named(c, found)
}

// named has the names of some more players too.
func (f partyFinder) named(c *call, found *parties.Snapshot, more ...string) (parties.View, error) {
	named := found.Named(more...)
	players, err := f.accounts.Find(c.Context(), named...)
	return parties.View{Snapshot: found, Player: c.viewerID(), Names: visibility.Names(players.Name).ToldApart(named)}, err
}

// own are the caller's parties, for a list.
func (f partyFinder) own(c *call) ([]views.Party, error) {
	all, err := f.parties.Of(c.Context(), c.caller.ID)
	rows := make([]views.Party, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		var view parties.View
		view, err = f.named(c, all[i])
		rows[i] = partyValue(view)
	}
	return rows, err
}
