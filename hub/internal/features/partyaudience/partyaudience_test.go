package partyaudience_test

import (
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/partyaudience"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/tests/partiestest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestSocketsOnAnotherNodeFollowTheParty(t *testing.T) {
	n := partiestest.On(partstest.New(t), 0)
	n.Player("ada", "Ada")
	code, other := n.Start("", "bo"), partiestest.On(n.Other(), 0)
	audiences, client := partyaudience.New(other.Runner, other.Parties, other.Accounts), partstest.NewSocket(t)
	defer audiences.Attach(t.Context(), code, "bo", nil, client.Out).Leave()
	var ousted atomic.Bool
	defer audiences.FollowMembership(t.Context(), code, "bo", ousted.Store).Leave()
	awaitName := func(name string) {
		t.Helper()
		for client.NextParty().Name != name {
			continue
		}
	}
	awaitName("Ada’s party")
	testkit.Must(t, partstest.Err(n.Accounts.Rename(t.Context(), "ada", "Eve")))
	awaitName("Eve’s party")
	testkit.Must(t, n.Parties.Rename(t.Context(), code, "ada", " Friday\n"))
	awaitName("Friday")

	n.Play(n.Visit(code).Room, partiestest.Round)
	for client.NextParty().Round != 2 {
		continue
	}
	testkit.Want(t, "a member is ousted", ousted.Load(), false)
	testkit.Must(t, n.Parties.Leave(t.Context(), code, "bo"))
	testkit.Eventually(t, "who has left is ousted", ousted.Load)

	testkit.Must(t, n.Parties.Close(t.Context(), code))
	testkit.Want(t, "the close code", client.Closed(), socket.Abuse)
}

func TestNothingIsSentWhileNothingChanges(t *testing.T) {
	n := partiestest.On(partstest.New(t), 0)
	code, client := n.Start("Friday", "bo"), partstest.NewSocket(t)
	follower := partyaudience.New(n.Runner, n.Parties, n.Accounts).Attach(t.Context(), code, "bo", nil, client.Out)
	defer follower.Leave()
	client.NextParty()
	n.Play(n.Visit(code).Room, "bo join, bo ready, bo unready")
	follower.Refresh(t.Context())
	testkit.Want(t, "messages", len(client.Drain()), 0)
}
