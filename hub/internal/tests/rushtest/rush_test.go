package rushtest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

func TestDailyIsDealtOnceAndThenAhead(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := startCounted(t, w)
	written := site.store.Writes("daily/")
	dealt := func() int { return strings.Count(written(), "/deal") }
	atOnce(100, func(int) { site.Get("/daily").Want(http.StatusOK) })
	atMost(t, "deals for 100 visitors", dealt(), len(rules.Variants()))

	w.Clock.Advance(12*time.Hour - 29*time.Minute)
	testkit.Eventually(t, "tomorrow is dealt", func() bool {
		return len(strings.Fields(site.store.Holds("daily/2026-12-26/"))) == len(rules.Variants())
	})
	site.Get("/api/v1/daily/double/2026-12-26").Want(http.StatusNotFound)
	site.Get("/daily/double/2026-12-26").Want(http.StatusNotFound)
	dealt()
	w.Clock.Advance(29 * time.Minute)
	site.Get("/api/v1/daily/double/2026-12-26").Want(http.StatusOK)
	atMost(t, "deals at midnight", dealt(), 0)
}

func TestRushForQuickRacesMakesAboutOneRoomAPair(t *testing.T) {
	t.Parallel()
	w := nodetest.OnRedis(t)
	nodes := []counted{startCounted(t, w), startCounted(t, w)}
	players, codes := make([]nodetest.Site, 200), make([]string, 200)
	atOnce(len(players), func(i int) { players[i] = nodes[i%2].Player("Anyone") })
	atOnce(len(players), func(i int) {
		var room protocol.Room
		players[i].Post("/api/v1/quick/canfield-easy", "").Want(http.StatusOK).Into(&room)
		codes[i] = room.Code
	})
	seated := map[string]int{}
	for _, code := range codes {
		seated[code]++
	}
	for code, count := range seated {
		testkit.Want(t, "who were sent to a room, and its seats", fmt.Sprint(count, len(nodes[0].Room(code).Seats)), "2 2")
	}
	// A room is wasted only when the other node fills the slot first.
	atMost(t, "rooms made", len(strings.Fields(nodes[0].store.Holds("room/"))), len(players))
}

func TestChatRushWritesEachLineOnceAtMost(t *testing.T) {
	t.Parallel()
	site := startCounted(t, nodetest.OnFile(t))
	code := site.Player("Ada").NewRoom(`{"seed":"vec-0"}`)
	talkers := make([]*nodetest.Client, 100)
	atOnce(len(talkers), func(i int) { talkers[i] = site.Player("Anyone").Open(code) })
	writes := site.writes("chat/")
	atOnce(len(talkers), func(i int) {
		text := fmt.Sprint("line ", i)
		talkers[i].Send(`{"type":"chat","text":%q}`, text).Await("chat", func(m nodetest.Message) bool { return m.Text == text })
	})
	atMost(t, "writes of the chat", writes(), len(talkers))
}

func TestRoomsThatExpireTogetherShareCommits(t *testing.T) {
	t.Parallel()
	const rooms = 640
	w := nodetest.OnFile(t)
	first := w.Start()
	ada := first.Player("Ada")
	atOnce(32, func(int) {
		for range rooms / 32 {
			ada.NewRoom(`{"seed":"vec-0","listed":true}`)
		}
	})
	first.Stop()
	site, before := startCounted(t, w), storetest.Commits(t, w.Dir)
	w.Clock.Advance(25 * time.Hour)
	site.Get("/").Want(http.StatusOK)
	w.PassUntil(time.Second, "the list is empty", func() bool { return site.store.Members("listed") == "" })
	w.PassUntil(time.Second, "the rooms have gone", func() bool { return site.store.Holds("room/") == "" })
	atMost(t, "commits", storetest.Commits(t, w.Dir)-before, 2*rooms)
}
