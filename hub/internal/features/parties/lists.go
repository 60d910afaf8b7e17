package parties

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

const (
	// shownParties is how many of a player's parties their lobby has.
	shownParties = 8
	mostCodes    = 4 * shownParties
)

// listOf has the parties that a player is in or has named, the last played first.
func listOf(player string) string { return "parties/" + player }

// listed has when each player whose list a party belongs on was last seen in it.
func listed(p *party.State) map[string]int64 {
	players := map[string]int64{}
	if p == nil || !p.Exists() {
		return players
	}
	if p.NamedBy != "" {
		players[p.NamedBy] = 0
	}
	for _, m := range p.Members {
		if !m.Bot() {
			players[m.Player] = m.SeenAt
		}
	}
	return players
}

// updateLists leaves to the reader of a list any removal that it misses.
func (ps *Parties) updateLists(ctx context.Context, c change) error {
	before, now := listed(c.before), listed(c.state)
	for player, at := range now {
		if was, known := before[player]; known && was == at {
			continue
		}
		if err := ps.with.Store.Add(ctx, listOf(player), store.Member{Name: c.state.Code, Score: -at}); err != nil {
			return err
		}
	}
	for _, m := range c.state.Members { // of a party that has just closed
		before[m.Player] = 0
	}
	for player := range before {
		if _, stays := now[player]; stays {
			continue
		}
		if err := ps.with.Store.Remove(ctx, listOf(player), c.state.Code); err != nil {
			return err
		}
	}
	return nil
}

// listed gives the first parties on a player's list.
func (ps *Parties) listed(ctx context.Context, player string, limit int) (all []*Snapshot, err error) {
	members, err := ps.with.Store.Range(ctx, listOf(player), 0, limit)
	for _, member := range members {
		s, err := ps.Look(ctx, member.Name)
		if err == nil && (s.Member(player) != nil || s.NamedBy == player) {
			all = append(all, s)
		} else if err == nil || errors.Is(err, ErrNoParty) {
			err = ps.with.Store.Remove(ctx, listOf(player), member.Name)
		}
		if err != nil && !errors.Is(err, store.ErrDamaged) {
			return nil, err
		}
	}
	return all, err
}

// Of gives the parties that a player was last in.
func (ps *Parties) Of(ctx context.Context, player string) ([]*Snapshot, error) {
	all, err := ps.listed(ctx, player, shownParties)
	return slices.DeleteFunc(all, func(s *Snapshot) bool { return s.Member(player) == nil }), err
}

// Erase takes a player out of their parties. A name that they gave one becomes its host's, since
// the others know it by that. It goes if nobody else is there.
func (ps *Parties) Erase(ctx context.Context, player string) error {
	all, err := ps.listed(ctx, player, math.MaxInt32)
	for _, s := range all {
		if err == nil {
			err = ps.Leave(ctx, s.Code, player)
		}
		if err == nil {
			err = ps.disown(ctx, s.Code, player)
		}
		if err == nil || errors.Is(err, ErrNoParty) {
			err = ps.with.Store.Remove(ctx, listOf(player), s.Code)
		}
	}
	return err
}

func (ps *Parties) disown(ctx context.Context, code, author string) error {
	empty := false
	err := ps.logs.decide(ctx, code, func(p *party.Party, _ int64) (*party.Event, error) {
		empty = p.NamedBy == author && len(p.People()) == 0
		if empty || p.NamedBy != author {
			return nil, nil
		}
		return p.Named(p.Host)
	})
	if err != nil || !empty {
		return err
	}
	return ps.ResetName(ctx, code)
}

// Codes are those of the parties that a player was last in, and perhaps of some that they are no longer.
func (ps *Parties) Codes(ctx context.Context, player string) ([]string, error) {
	members, err := ps.with.Store.Range(ctx, listOf(player), 0, mostCodes)
	return store.NamesOf(members), err
}

// Export gives a player's part in each of their parties, by code.
func (ps *Parties) Export(ctx context.Context, player string) (any, error) {
	type part struct {
		Name   string `json:"name,omitempty"`
		Member bool   `json:"member"`
		Host   bool   `json:"host"`
		Points int    `json:"points"`
	}
	all, err := ps.listed(ctx, player, math.MaxInt32)
	parts := map[string]part{}
	for _, s := range all {
		own := part{Name: s.Name, Member: s.Member(player) != nil, Host: s.Host == player}
		for _, standing := range s.Standings() {
			if standing.Player == player {
				own.Points = standing.Points
			}
		}
		parts[s.Code] = own
	}
	return parts, err
}
