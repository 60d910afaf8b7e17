package rushtest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// sparedBytes is the most that one flood may cost a phone.
const sparedBytes = 500_000

// flood sends messages that are each made from their number, and gives how many were refused as too many.
func flood(c *nodetest.Client, count int, message func(i int) string) (refused int) {
	from := len(c.Seen)
	for i := range count {
		c.Send("%s", message(i))
	}
	for c.Send("ping"); c.Next().Type != "pong"; {
		continue
	}
	for _, m := range c.Seen[from:] {
		if m.Code == refusal.RateLimited {
			refused++
		}
	}
	return refused
}

func alternate(messages ...string) func(int) string {
	return func(i int) string { return messages[i%len(messages)] }
}

// settle moves the clock on until a page has been sent a text, and gives all that it has been sent.
func settle(w *nodetest.World, page *nodetest.Client, kind, text string) (bytes int) {
	w.PassUntil(100*time.Millisecond, "the page has "+text, func() bool {
		newest := ""
		bytes = 0
		for _, m := range page.Sync().Seen {
			if bytes += len(m.Raw); m.Type == kind {
				newest = m.Raw
			}
		}
		return strings.Contains(newest, text)
	})
	return bytes
}

func TestFloodOfNamesCostsAPhoneLittle(t *testing.T) {
	t.Parallel()
	for name, last := range map[string]int{"with limits": 19, "without": 899} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := nodetest.OnFile(t)
			site := startCounted(t, w, func(c *node.Config) { c.NoRateLimits = last == 899 })
			ada := site.Player("Ada")
			code := ada.NewRoom(`{"seed":"vec-0"}`)
			phone, eve := ada.OpenWith(code, "?page=room"), site.Player("Eve").Open(code).Join()
			eve.Send(`{"type":"chat","text":"hello"}`).Await("chat")
			writes := site.writes("player/")
			refused := flood(eve, 900, func(i int) string { return fmt.Sprintf(`{"type":"rename","name":"Eve %d"}`, i) })
			testkit.Want(t, "refused", refused, 899-last)
			atMost(t, "writes", writes(), last+1)
			atMost(t, "bytes to the phone", settle(w, phone, "room", fmt.Sprintf(`"Eve %d"`, last)), sparedBytes)
		})
	}
}

func TestFloodOfSeatChangesIsCutShortAndBlocksNoReady(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := startCounted(t, w, metered)
	ada := site.Player("Ada")
	code := ada.NewRoom(`{"seed":"vec-0","countdown":0}`)
	phone, eve := ada.OpenWith(code, "?page=room"), site.Player("Eve").Open(code).Join()
	appends := site.writes("room/")
	for range 3 { // a new socket has a new allowance of messages
		flood(eve.Open(code), 900, alternate("ready", "unready"))
	}
	atMost(t, "entries", appends(), 1010)
	eve.Send("unready").Refused(refusal.RateLimited, "too many changes to one race")
	phone.Send("ready")
	atMost(t, "bytes to the phone", settle(w, phone, "room", `"phase":"racing"`), sparedBytes)
}

func TestFloodOfMovesReachesAPageAsItsNewestBoard(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start()
	eve := nodetest.Race(racetest.WinOption, site.Player("Eve"))[0]
	phone, program := site.OpenWith(eve.Code, "?page=watch"), site.Open(eve.Code)
	for range 9 {
		eve.Play(strings.Split(strings.Repeat("d", 100), "")...)
	}
	atMost(t, "bytes to the phone", settle(w, phone, "board", `"n":900`), sparedBytes/4)
	program.Await("board", func(m nodetest.Message) bool { return m.N == 900 })
}

func TestFloodAtAPartyCostsItsPagesLittle(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start(metered)
	ada, eve := site.Player("Ada"), site.Player("Eve")
	party := ada.NewParty(`{"options":{"seed":"vec-0"}}`)
	phone, tv := ada.OpenPartyWith(party.Code, "?page=party"), site.OpenPartyWith(party.Code, "?page=party-tv")
	testkit.Want(t, "refused", flood(eve.OpenParty(party.Code), 600, alternate("join", "leave")) > 0, false)
	testkit.Want(t, "refused in the end", flood(eve.OpenParty(party.Code), 600, alternate("join", "leave")) > 0, true)
	eve.Post("/api/v1/parties/"+party.Code+"/members", "").Want(http.StatusTooManyRequests)
	ada.Call(http.MethodPatch, "/api/v1/players/me", `{"name":"Adah"}`).Want(http.StatusOK)
	for _, page := range []*nodetest.Client{phone, tv} {
		atMost(t, "bytes to a page", settle(w, page, "party", "Adah"), sparedBytes)
	}
}

func TestSeatThatKeepsConnectingIsSlowedDown(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start(metered)
	ada := site.Player("Ada")
	code := ada.NewRoom(`{"seed":"vec-0"}`)
	probe := "/api/v1/rooms/" + code + "/ws?probe"
	for range 100 {
		ada.Get(probe).Want(http.StatusNoContent)
		ada.Open(code).Drop()
	}
	_, err := ada.Dial(code, "")
	testkit.Want(t, "one more", err, error(socket.RefusedError{Status: http.StatusTooManyRequests}))
	ada.Get(probe).Refused(http.StatusTooManyRequests, refusal.RateLimited, "connections to one race")
	site.Open(code)
	w.Clock.Advance(5 * time.Second)
	ada.Open(code)
}

func TestReadinessWritesAFewTimesASecondHoweverOftenItIsAsked(t *testing.T) {
	t.Parallel()
	site := startCounted(t, nodetest.OnFile(t))
	writes, began := site.writes("nodes"), time.Now()
	for range 300 {
		site.Get("/readyz").Want(http.StatusOK)
	}
	atMost(t, "writes", writes(), 2+int(time.Since(began)/(249*time.Millisecond)))
}
