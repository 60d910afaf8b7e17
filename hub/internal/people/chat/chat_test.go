package chat_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/people/chat"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type node struct {
	*partstest.Parts
	*chat.Chat
}

func on(p *partstest.Parts) node {
	n := node{p, chat.New(p.Store, p.Runner, p.Sweeper, p.Accounts)}
	p.Accounts.Register("chat", n.Chat)
	return n
}

// start gives a node that knows the players "ada" and "bo".
func start(t *testing.T) node {
	p := partstest.New(t)
	p.Player("ada", "Ada")
	p.Player("bo", "Bo")
	return on(p)
}

func (n node) write(player, text string, aside bool) {
	n.T.Helper()
	n.Clock.Advance(time.Millisecond)
	testkit.Must(n.T, n.Say(n.T.Context(), "ROOM", chat.Line{Player: player, Typed: text, Voice: visibility.Voice{Aside: aside}}))
}

func (n node) say(player, text string) { n.write(player, text, false) }
func (n node) boAside(text string)     { n.write("bo", text, true) }

type listener struct {
	*chat.Listener
	*partstest.Socket
}

func (n node) listen(lines, asides bool) listener {
	s := partstest.NewSocket(n.T)
	l := chat.NewListener(s.Out)
	l.Hear(visibility.Hearing{Lines: lines, Asides: asides})
	n.Join(n.T.Context(), "ROOM", 0, l)
	n.T.Cleanup(l.Leave)
	return listener{l, s}
}

func spell(m partstest.Message) string {
	if m.Type == "author" {
		return m.Player + " is " + m.Name
	}
	return m.Name + ": " + m.Text
}

// until gives all that comes up to a line.
func (l listener) until(text string) string {
	var all []string
	for {
		m := l.Next()
		if all = append(all, spell(m)); m.Text == text {
			return strings.Join(all, ", ")
		}
	}
}

func TestAsidesAreKeptFromAListenerUntilItMayHearThem(t *testing.T) {
	n := start(t)
	other := on(n.Other())
	racer, watcher, outsider := other.listen(true, false), other.listen(true, true), other.listen(false, true)
	n.boAside("the ace is next")
	n.say("ada", "good luck")
	testkit.Want(t, "the watcher", watcher.until("good luck"), "Bo: the ace is next, Ada: good luck")
	testkit.Want(t, "the racer", racer.until("good luck"), "Ada: good luck")
	testkit.Want(t, "the racer after a reload", other.listen(true, false).until("good luck"), "Ada: good luck")
	testkit.Want(t, "messages to one who hears nothing", len(outsider.Drain()), 0)

	racer.Hear(visibility.Hearing{Lines: true, Asides: true})
	testkit.Want(t, "what the racer missed", racer.until("the ace is next"), "Bo: the ace is next")
	racer.Hear(visibility.Hearing{Lines: true})
	n.boAside("and then the two")
	n.say("ada", "bye")
	testkit.Want(t, "the racer, racing again", racer.until("bye"), "Ada: bye")
}

func TestStartOverSendsAgainOnlyWhatMayBeHeard(t *testing.T) {
	n := start(t)
	n.boAside("psst")
	n.say("ada", "hello")
	l := n.listen(true, true)
	l.until("hello")
	l.Hear(visibility.Hearing{Lines: true})
	l.StartOver()
	testkit.Want(t, "sent again", l.until("hello"), "Ada: hello")
}

func TestListenerWhoLeftGetsNothing(t *testing.T) {
	n := start(t)
	gone, staying := n.listen(true, true), n.listen(true, true)
	gone.Leave()
	n.say("ada", "hello")
	staying.until("hello")
	n.listen(true, true) // waits for the channel's lock
	testkit.Want(t, "messages", len(gone.Drain()), 0)
}

func TestLastFiftyLinesAreKeptWithRisingIDs(t *testing.T) {
	n := start(t)
	for i := range 52 {
		testkit.Must(t, n.Say(t.Context(), "ROOM", chat.Line{Player: "ada", Typed: fmt.Sprint(i)}))
	}
	lines := n.listen(true, true).Drain()
	testkit.Want(t, "lines", len(lines), 50)
	for i, line := range lines {
		testkit.Want(t, "a line", fmt.Sprint(line.Text, "@", line.ID-racetest.Start), fmt.Sprint(i+2, "@", i+2))
	}
}

func TestBadLinesStoreNothing(t *testing.T) {
	n := start(t)
	testkit.WantError(t, n.Say(t.Context(), "ROOM", chat.Line{Player: "ada", Typed: " "}), "cannot be empty")
	testkit.WantError(t, n.Say(t.Context(), "ROOM", chat.Line{Player: "ada", Typed: strings.Repeat("é", 201)}), "at most 200")
	testkit.Want(t, "stored", n.Store.Holds("chat"), "")
}

func TestChatGoesADayAfterItsLastLine(t *testing.T) {
	n := start(t)
	n.say("ada", "first")
	n.SweepAfter(time.Hour)
	n.say("ada", "last")
	n.SweepAfter(24*time.Hour - time.Second)
	testkit.Want(t, "stored a second before", n.Store.Holds("chat"), "chat/ROOM chats")
	n.SweepAfter(time.Second)
	testkit.Want(t, "stored", n.Store.Holds("chat"), "")
}

func TestLineComesAlthoughItsNoticeIsLostAndAReadFails(t *testing.T) {
	n := start(t)
	other := on(n.Other())
	other.Store.LosesNotices.Store(true)
	l := other.listen(true, true)
	n.say("ada", "hello")
	down := other.Store.Fail("player/")
	n.Clock.Advance(30 * time.Second)
	testkit.Receive(t, down.Met)
	down.End()
	n.Clock.Advance(30 * time.Second)
	testkit.Want(t, "heard", l.until("hello"), "Ada: hello")
}

func TestNewsOfAnAuthorReachesOnlyThoseWhoHaveTheirLines(t *testing.T) {
	for name, c := range map[string]struct {
		change         func(context.Context, *account.Accounts) error
		news, newcomer string
	}{
		"rename": {func(ctx context.Context, a *account.Accounts) error { return partstest.Err(a.Rename(ctx, "bo", "Eve")) }, "bo is Eve", "Eve: psst, "},
		"ban": {func(ctx context.Context, a *account.Accounts) error {
			return partstest.Err(a.SetBanned(ctx, "bo", true))
		}, "bo is ", ""},
		"erase": {func(ctx context.Context, a *account.Accounts) error { return a.Erase(ctx, "bo") }, "bo is ", ""},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t)
			n.boAside("psst")
			n.say("ada", "hello")
			racer, watcher := n.listen(true, false), n.listen(true, true)
			watcher.until("hello")
			testkit.Must(t, c.change(t.Context(), on(n.Other()).Accounts))
			testkit.Want(t, "the watcher", spell(watcher.Next()), c.news)
			n.say("ada", "bye")
			testkit.Want(t, "the racer", racer.until("bye"), "Ada: hello, Ada: bye")
			testkit.Want(t, "a newcomer", n.listen(true, true).until("hello"), c.newcomer+"Ada: hello")
		})
	}
}

// A page shows more lines than are stored.
func TestBanWithdrawsALineThatIsNoLongerAmongTheLastFifty(t *testing.T) {
	n := start(t)
	n.say("bo", "something vile")
	l := n.listen(true, true)
	for i := range 51 {
		n.say("ada", fmt.Sprint(i))
		l.until(fmt.Sprint(i))
	}
	testkit.Must(t, partstest.Err(n.Accounts.SetBanned(t.Context(), "bo", true)))
	n.say("ada", "bye")
	testkit.Want(t, "heard", l.until("bye"), "bo is , Ada: bye")
}

func TestEraseLeavesNoTextAlsoInAnEarlierReleasesChats(t *testing.T) {
	n := start(t)
	const kept = `{"id":6,"player":"bo","text":"hi"}`
	old := `[{"id":5,"player":"ada","text":"old secret"},` + kept + `,{"id":7,"player":"ada","text":"old aside","aside":true}]`
	testkit.Must(t, n.Store.Swap(t.Context(), "chat/OLD", nil, []byte(old)))
	for _, channel := range []string{"OLD", "NEVER-WRITTEN"} {
		testkit.Must(t, n.Store.Add(t.Context(), "chats", store.Member{Name: channel, Score: 7 + (24 * time.Hour).Milliseconds()}))
	}
	n.say("ada", "new secret")
	testkit.Want(t, "the export", fmt.Sprint(partstest.Got(n.Export(t.Context(), "ada"))(t)), "map[OLD:[old secret old aside] ROOM:[new secret]]")

	testkit.Must(t, n.Erase(t.Context(), "ada"))
	testkit.Want(t, "chats", n.Store.Holds("chat/"), "chat/OLD")
	testkit.Want(t, "what is left", string(partstest.Got(n.Store.Get(t.Context(), "chat/OLD"))(t)[0]), "["+kept+"]")
}

// spread has parts, as a Cluster does.
type spread struct{ store.Store }

func (spread) Parts() int { return 4 }

func TestEraseFindsChatsOnACluster(t *testing.T) {
	p := partstest.New(t)
	p.Player("ada", "Ada")
	n := node{p, chat.New(spread{p.Store}, p.Runner, p.Sweeper, p.Accounts)}
	n.say("ada", "secret")
	testkit.Must(t, n.Store.Add(t.Context(), "chats", store.Member{Name: "ROOM"})) // as an import leaves it
	n.say("ada", "more")
	testkit.Want(t, "the export", fmt.Sprint(partstest.Got(n.Export(t.Context(), "ada"))(t)), "map[ROOM:[secret more]]")
	testkit.Must(t, n.Store.Remove(t.Context(), "chats", "ROOM"))
	testkit.Must(t, n.Erase(t.Context(), "ada"))
	testkit.Want(t, "chats", n.Store.Holds("chat/"), "")
}

func TestEraseReportsAnOutage(t *testing.T) {
	n := start(t)
	n.say("ada", "secret")
	n.Store.Fail("chat/")
	testkit.Want(t, "the error", n.Erase(t.Context(), "ada"), partstest.ErrDown)
}

// A room calls these under its lock.
func TestHearAndStartOverReturnWhileTheStoreHangs(t *testing.T) {
	n := start(t)
	n.boAside("psst")
	l, hung := n.listen(true, false), n.Store.Hang("chat")
	l.StartOver()
	testkit.Receive(t, hung.Met)
	returned := make(chan struct{})
	go func() {
		l.Hear(visibility.Hearing{Lines: true, Asides: true})
		l.StartOver()
		close(returned)
	}()
	testkit.Receive(t, returned)
	hung.End()
	testkit.Want(t, "heard", l.until("psst"), "Bo: psst")
}
