//go:build unix

package faulttest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/model"
)

// evening is a party of a trial, and the rooms of its rounds.
type evening struct {
	code    string
	members []*account
	rounds  []string
}

// runParty plays one party's rounds until the trial ends.
func (tr *trial) runParty(random *rand.Rand) {
	e := &tr.evening
	e.members = []*account{tr.newAccount(random), tr.newAccount(random), tr.newAccount(random)}
	var party protocol.Party
	tr.post(random, e.members[0], "/api/v1/parties", `{"options":{"seats":3,"countdown":0,"goal":104,"closing":0,`+racetest.WinOption+`}}`, &party)
	for e.code = party.Code; !tr.ending.Load() && tr.ctx.Err() == nil && len(e.rounds) < 100; {
		// Joining again is harmless, and gives the party.
		for _, member := range e.members {
			tr.post(random, member, "/api/v1/parties/"+e.code+"/members", "", &party)
		}
		if party.Round != len(e.rounds)+1 && tr.ctx.Err() == nil {
			tr.fail("after %d rounds the party is in round %d", len(e.rounds), party.Round)
		}
		viewers := []*viewer{{code: party.Room}}
		for _, member := range e.members {
			known := random.IntN(40)
			viewers = append(viewers, &viewer{code: party.Room, player: member, moves: slices.Clone(racetest.WinLine[:known]), goal: known + 5})
		}
		tr.run(random, viewers)
		e.rounds = append(e.rounds, party.Room)
	}
}

// checkParty works the points out from the rounds, and compares them on every node.
func (tr *trial) checkParty() {
	t, e := tr.fleet.t, tr.evening
	points := map[string]int{}
	for _, member := range e.members {
		points[member.ID] = 0
	}
	for _, code := range e.rounds {
		seats := tr.fleet.site(0).Room(code).Seats
		for _, seat := range seats {
			points[seat.Player] += 1 + len(slices.DeleteFunc(slices.Clone(seats), func(other model.Seat) bool { return other.Place <= seat.Place }))
		}
	}
	for i := range tr.fleet.nodes {
		party, counted := tr.fleet.site(i).Party(e.code), map[string]int{}
		for _, standing := range party.Standings {
			counted[standing.Player] = standing.Points
		}
		want(t, "the party's rounds and points", fmt.Sprint(len(party.Results), counted), fmt.Sprint(len(e.rounds), points))
	}
	t.Logf("a party counted each of %d rounds once", len(e.rounds))
}
