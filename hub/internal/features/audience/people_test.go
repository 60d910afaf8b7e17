package audience_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func names(m partstest.Message) string {
	var all []string
	for _, seat := range m.Seats {
		all = append(all, seat.Name)
	}
	return strings.Join(all, ", ")
}

func TestNamesThatCannotBeReadShowAsPendingAndRecover(t *testing.T) {
	n := start(t, model.Race, "bo join")
	down := n.Store.Fail("player/")
	watcher := n.open("", nil)
	testkit.Want(t, "in the outage", names(watcher.Await("room")), "…, … 2")
	down.End()
	n.Clock.Advance(time.Second)
	testkit.Want(t, "afterwards", names(watcher.Await("room")), "Ada, Bo")
}

func TestKnownNamesOutlastAnOutage(t *testing.T) {
	n := start(t, model.Race, "bo join")
	watcher := n.open("", nil).drained()
	n.Store.Fail("player/")
	watcher.session.ReadNames(t.Context())
	n.Play(code, "bo ready")
	testkit.Want(t, "names", names(watcher.Await("room")), "Ada, Bo")
}

func TestRenameAndErasureReachAFinishedRoomOnAnotherNode(t *testing.T) {
	n := start(t, model.Race, partstest.Racing+"close")
	watcher := n.other().open("", nil).drained()
	testkit.Must(t, partstest.Err(n.Accounts.Rename(t.Context(), "bo", "Eve")))
	testkit.Want(t, "after a rename", names(watcher.Await("room")), "Ada, Eve")
	testkit.Must(t, n.Accounts.Erase(t.Context(), "ada"))
	testkit.Want(t, "after an erasure", names(watcher.Await("room")), "Deleted player, Eve")
}

func TestOwnRenameShowsWithoutItsNotice(t *testing.T) {
	n := start(t, model.Race, "")
	n.Store.LosesNotices.Store(true)
	ada := n.open("ada", nil).drained()
	testkit.Must(t, partstest.Err(n.Accounts.Rename(t.Context(), "ada", "Eve")))
	ada.Out.Answer(func() { ada.session.ReadNames(t.Context()) })
	testkit.Want(t, "names", names(ada.Await("room")), "Eve")
}

func TestRacerWhoIsBannedErasedOrSignedOutLosesTheSocket(t *testing.T) {
	for name, change := range map[string]func(context.Context, node) error{
		"ban":   func(ctx context.Context, n node) error { return partstest.Err(n.Accounts.SetBanned(ctx, "bo", true)) },
		"erase": func(ctx context.Context, n node) error { return n.Accounts.Erase(ctx, "bo") },
		"revoke": func(ctx context.Context, n node) error {
			_, err := store.UpdateJSON(ctx, n.Store, "player/bo", func(p *account.Player) (*account.Player, error) {
				p.Tokens = append(p.Tokens, n.players["cy"].Tokens...)
				return p, nil
			})
			phone := account.Caller{Player: account.Player{ID: "bo"}, Token: n.players["cy"].Token}
			return errors.Join(err, n.Accounts.Revoke(ctx, phone))
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t, model.Race, partstest.Racing)
			ada, bo := n.open("ada", nil), n.open("bo", nil)
			testkit.Must(t, change(t.Context(), n.other()))
			testkit.Want(t, "the close code", bo.Closed(), socket.Abuse)
			ada.firstMove()
			ada.Await("board", afterFirstMove)
		})
	}
}

func TestLinesOfSpectatorsAndFinishersReachARacerOnlyAfterwards(t *testing.T) {
	n := start(t, model.Race, partstest.Racing+"bo stop")
	ada, other := n.open("ada", nil), n.other()
	testkit.Must(t, other.open("cy", nil).say("the ace is next"))
	testkit.Must(t, other.open("bo", nil).say("under the nine"))
	testkit.Must(t, ada.say("quiet here"))
	testkit.Want(t, "while racing", ada.Await("chat").Text, "quiet here")
	n.Play(code, "ada stop")
	testkit.Want(t, "afterwards", ada.Await("chat").Text+", "+ada.Await("chat").Text, "the ace is next, under the nine")
}

func TestFinishersLineIsAnAsideAlsoOnANodeThatIsBehind(t *testing.T) {
	n := start(t, model.Race, partstest.Racing)
	behind := n.other()
	behind.Store.LosesNotices.Store(true)
	secondTab, watcher := behind.open("bo", nil), n.open("", nil)
	n.Play(code, "bo stop")
	testkit.Must(t, secondTab.say("the ace is next"))
	testkit.Want(t, "an aside", watcher.Await("chat").Aside, true)
}

func TestRemovedPlayerCannotChat(t *testing.T) {
	n := start(t, model.Race, "bo join")
	bo := n.open("bo", nil)
	n.Play(code, "ada remove 1")
	testkit.WantError(t, bo.say("hi"), "removed you")
}

func TestChatThatIsTurnedOffIsNeitherWrittenNorSent(t *testing.T) {
	n := start(t, model.Race, "")
	testkit.Must(t, n.open("ada", nil).say("hi"))
	cy := on(n.Other(), n.players, true).open("cy", nil)
	testkit.WantError(t, cy.say("hi"), "turned off")
	testkit.Want(t, "sent", cy.got(), "waiting")
}

func TestStoreThatHangsOnChatHoldsUpNoMove(t *testing.T) {
	n := start(t, model.Race, partstest.Racing)
	ada, cy := n.open("ada", nil), n.open("cy", nil)
	reading := n.Store.Hang("chat/")
	testkit.Must(t, n.Store.Publish(t.Context(), "chat/"+code, "changed"))
	testkit.Receive(t, reading.Met)
	writing, said, moved := n.Store.Hang("chats"), make(chan error, 1), make(chan error, 1)
	go func() { said <- cy.say("hello") }()
	testkit.Receive(t, writing.Met)
	go func() {
		moved <- errors.Join(n.Rooms.Do(t.Context(), code, racetest.Step("bo stop", 0)), partstest.Err(ada.draw(1)))
	}()
	testkit.Must(t, testkit.Receive(t, moved))
	ada.Await("board", afterFirstMove)
	reading.End()
	writing.End()
	testkit.Must(t, testkit.Receive(t, said))
}
