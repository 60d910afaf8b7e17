package node_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

const (
	loopback      = "127.0.0.1"
	storedTooMuch = "has stored too much"
)

func startMetered(t *testing.T) (*nodetest.World, *nodetest.Node) {
	t.Parallel()
	w := nodetest.OnFile(t)
	return w, w.Start(func(c *node.Config) {
		c.NoRateLimits, c.Proxies = false, []netip.Prefix{netip.MustParsePrefix(loopback + "/32")}
	})
}

// useUpTo stands for the hours of storing after which an address has so many bytes left.
func useUpTo(site *nodetest.Node, left int) {
	site.Parts.Meter.Charge(loopback, int(site.Parts.Meter.StorageLeft(loopback))-left)
}

// cost is what something is charged, while the clock stands still.
func cost(site *nodetest.Node, do func()) int {
	before := site.Parts.Meter.StorageLeft(loopback)
	do()
	return int(before - site.Parts.Meter.StorageLeft(loopback))
}

func logBytes(t *testing.T, w *nodetest.World, log string) (bytes int) {
	for _, entry := range partstest.Got(w.Store().Read(t.Context(), log, store.Head{}))(t) {
		bytes += len(entry.Record())
	}
	return bytes
}

// untilRefused sends requests in turn, and gives how many were carried out.
func untilRefused(t *testing.T, c *nodetest.Client, request func(n int) string) int {
	for n := 1; n < 400; n++ {
		for m := c.Send("%s", request(n)).Send("ping").Next(); m.Type != "pong"; m = c.Next() {
			if m.Type == "error" {
				want(t, m.Raw, m.Code == refusal.RateLimited && strings.Contains(m.Message, storedTooMuch), true)
				c.Await("pong")
				return n - 1
			}
		}
	}
	t.Fatal("nothing was refused")
	return 0
}

func TestTogglingLocksEndsAtTheStorageLimit(t *testing.T) {
	w, site := startMetered(t)
	ada := site.Player("Ada")
	party, game := ada.NewParty(`{}`), nodetest.Race(racetest.WinOption, ada)[0]
	c := ada.OpenParty(party.Code)
	useUpTo(site, limits.KeptForPlay+10_000)
	before := logBytes(t, w, "party/"+party.Code)
	toggles := untilRefused(t, c, func(n int) string { return []string{"unlock", "lock"}[n%2] })
	want(t, "the party grew, within what was left", toggles > 10 && logBytes(t, w, "party/"+party.Code)-before < 10_000, true)

	for _, path := range []string{"/api/v1/players", "/api/v1/rooms", "/api/v1/parties", "/api/v1/quick/double", "/api/v1/daily/double"} {
		ada.Post(path, "").Refused(http.StatusTooManyRequests, refusal.RateLimited, "400 MB at once, and then 300 MB a day")
	}
	ada.Post("/new/practice", "").Want(http.StatusTooManyRequests, storedTooMuch, "Try again in 1 min")
	game.Send(`{"type":"chat","text":"hello"}`).Refused(refusal.RateLimited, storedTooMuch)

	site.With("X-Forwarded-For", "192.0.2.1").Player("Another address").NewParty(`{}`)
	ada.Post("/join", "code="+party.Code).Want(http.StatusSeeOther)
	game.Win()
	game.Sync()
	ada.Get("/me/export").Want(http.StatusOK, game.Code)
	ada.Call(http.MethodDelete, "/api/v1/players/me", "").Want(http.StatusNoContent)
	w.Clock.Advance(time.Minute)
	site.Player("A minute later")
}

func TestMovesWaitAtTheStorageLimitAndNoneIsLost(t *testing.T) {
	w, site := startMetered(t)
	c := nodetest.Race(racetest.WinOption, site.Player("Ada"))[0]
	useUpTo(site, 3000)
	before := logBytes(t, w, "room/"+c.Code)
	moves := untilRefused(t, c, func(n int) string { return fmt.Sprintf(`{"type":"move","n":%d,"move":%q}`, n, racetest.WinLine[n-1]) })
	want(t, "the room grew, within what was left", moves > 10 && logBytes(t, w, "room/"+c.Code)-before < 3000, true)
	c.Get("/api/v1/rooms/"+c.Code+"/ws?probe").Refused(http.StatusTooManyRequests, refusal.RateLimited, storedTooMuch)

	w.Clock.Advance(time.Second)
	want(t, "the refused move, sent again", c.Play(racetest.WinLine[moves]).N, moves+1)
	useUpTo(site, -1000)
	c.Send("stop").Phase("finished")
}

func TestWhatNobodyAsksForIsChargedToo(t *testing.T) {
	w, site := startMetered(t)
	c := nodetest.Race(racetest.WinOption, site.Player("Ada"))[0]
	before, left := logBytes(t, w, "room/"+c.Code), site.Parts.Meter.StorageLeft(loopback)
	c.Drop()
	testkit.Eventually(t, "the departure is stored, and charged", func() bool {
		grown := logBytes(t, w, "room/"+c.Code) - before
		return grown > 0 && left-site.Parts.Meter.StorageLeft(loopback) >= float64(grown)
	})
}

// The school's costs are those of real games. It has 500 pupils who each play for two hours on every
// day, with a move every 2 s and a new race every 3 minutes, and who once play for four.
func TestSchoolOf500StaysUnderTheStorageLimit(t *testing.T) {
	_, site := startMetered(t)
	var ada, bo nodetest.Site
	var racers []*nodetest.Client
	const moves = 30
	player := cost(site, func() { ada, bo = site.Player("Ada"), site.Player("Bo") }) / 2
	seat := cost(site, func() { racers = nodetest.Race(`"variant":"canfield"`, ada, bo) })
	move := cost(site, func() { racers[0].Play(slices.Repeat([]string{"d"}, moves)...) }) / moves
	seat += cost(site, func() {
		for _, c := range racers {
			c.Send(`{"type":"chat","text":"good game, well played"}`).Send("stop").Sync()
		}
		racers[1].Phase("finished")
	})
	seat /= 2
	hour := 500 * (1800*move + 20*seat)
	t.Logf("a player costs %d bytes, a seat %d and a move %d: %d MB an hour", player, seat, move, hour/1e6)

	now := time.Now()
	meter := limits.NewMeter(func() time.Time { return now })
	meter.Charge("school", 500*player)
	for day := range 30 {
		hours := 2
		if day == 10 {
			hours = 4
		}
		for minute := range 24 * 60 {
			if now = now.Add(time.Minute); minute < 60*hours {
				meter.Charge("school", hour/60)
			}
			testkit.Must(t, meter.MayStore("school"))
		}
	}
}
