package node_test

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestReplayGivesEveryBoardInPages(t *testing.T) {
	t.Parallel()
	c := nodetest.Race(`"seed":"vec-0"`, nodetest.OnFile(t).Start().Player("Ada"))[0]
	replay := "/api/v1/rooms/" + c.Code + "/replay/0"
	c.Get(replay).Refused(http.StatusConflict, refusal.NotPublic, "not over")
	var last nodetest.Message
	for range 7 {
		last = c.Play(strings.Fields(strings.Repeat("d d u ", 50))...)
	}
	c.Send("stop").Phase("finished")

	var first, second struct {
		Frames []visibility.Frame
		Next   string
	}
	c.Get(replay).Want(http.StatusOK).Into(&first)
	c.Get(replay + "?cursor=" + first.Next).Want(http.StatusOK).Into(&second)
	want(t, "pages", fmt.Sprint(len(first.Frames), len(second.Frames), second.Frames[0].N, second.Next), "1000 51 1000")
	want(t, "the last board", reflect.DeepEqual(second.Frames[50].Board, *last.Board), true)
}

func TestReviewShowsAWinAndIsKept(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start(func(config *node.Config) { config.Retention = time.Hour })
	c := nodetest.Race(racetest.WinOption, site.Player("Ada"), site.Player("Bo"))
	review := "/api/v1/rooms/" + c[0].Code + "/review/"
	c[1].Play(racetest.WinLine[:50]...)
	c[1].Send("stop")
	site.Get(review+"1").Refused(http.StatusConflict, refusal.NotPublic, "not over")
	c[0].Play(racetest.WinLine...)
	c[0].Phase("finished")

	site.Get(review+"0").Refused(http.StatusBadRequest, refusal.BadRequest, "was won")
	var finding struct {
		Winnable int
		Next     string
		Frames   []visibility.Frame
	}
	site.Get(review + "1").Want(http.StatusOK).Into(&finding)
	want(t, "the finding", fmt.Sprint(finding.Winnable, finding.Next, finding.Frames[len(finding.Frames)-1].Board.Home), "50won104")
	kept := func() bool {
		values, err := w.Store().Get(t.Context(), "review/"+c[0].Code+"/1")
		return err == nil && values[0] != nil
	}
	want(t, "kept", kept(), true)

	w.PassUntil(time.Hour, "the room is deleted", func() bool { return site.Get("/r/"+c[0].Code+"/replay").Status == http.StatusNotFound })
	want(t, "kept after the room has gone", kept(), false)
	c[0].Get("/me").Want(http.StatusOK, "1st of 2 in a race")
}

func TestTVShowsTheClosestOpenRace(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start()
	race := func(options string, moves int) []*nodetest.Client {
		c := nodetest.Race(options+racetest.WinOption, site.Player(""), site.Player(""))
		c[0].Play(racetest.WinLine[:100]...)
		c[1].Play(racetest.WinLine[:moves]...)
		w.Clock.Advance(time.Second)
		return c
	}
	race(``, 100)
	site.Get("/tv").Want(http.StatusOK, "No live race")
	race(`"listed":true,"watch":"progress",`, 100)

	near, far := race(`"listed":true,`, 90), race(`"listed":true,`, 1)
	site.Get("/tv").Want(http.StatusOK, `data-code="`+near[0].Code+`"`)
	near[0].Send("stop")
	near[1].Send("stop").Phase("finished")
	site.Get("/tv").Want(http.StatusOK, `data-code="`+far[0].Code+`"`)
}

func TestInviteUnfoldsAndHasAQRCode(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	code := site.Player(`"Ada"`).NewRoom("{}")
	site.With("User-Agent", "a chat app").Get("/r/"+code).Want(http.StatusOK,
		`property="og:title" content="Race `+"\u2068&#34;Ada&#34;\u2069"+` at Double Canfield"`, `property="og:image" content="`+site.URL+"/static/")
	want(t, "seats after the preview", len(site.Room(code).Seats), 1)
	want(t, "type", site.Get("/r/"+code+"/qr.svg").Want(http.StatusOK, "<svg").Header.Get("Content-Type"), "image/svg+xml")
}

func TestOldRoomLeadsToTheNewestRaceOfItsRun(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	c := nodetest.Race(`"variant":"canfield-easy"`, site.Player("Ada"), site.Player("Bo"))
	run := []string{c[0].Code}
	for i := range 3 {
		c[0].Send("stop")
		c[1].Send("stop")
		for j := range c {
			c[j].Phase("finished")
			next := c[j].Send("rematch").Until(func(r protocol.Room) bool { return r.Seats[j].Rematch }).Rematch
			c[j] = c[j].Open(next)
		}
		if run = append(run, c[0].Code); i < 2 {
			c[0].Send("ready")
			c[1].Send("ready").Phase("racing")
		}
	}
	cy := site.Player("Cy")
	cy.Get("/r/"+run[0]+"/watch").Want(http.StatusOK, `href="/r/`+run[1]+`/newest/watch"`)
	for _, page := range []string{"", "/watch"} {
		want(t, "where the link leads", cy.Get("/r/"+run[1]+"/newest"+page).Header.Get("Location"), "/r/"+run[3]+page)
	}
	cy.Open(run[0]).Send("queue").Send("rematch").Sync()
	want(t, "the seats of the newest", each(site.Room(run[3]), names), "[Ada Bo Cy]")

	testkit.Must(t, site.Rooms.Do(t.Context(), run[3], (*race.Room).Close))
	want(t, "once that is called off", cy.Get("/r/"+run[1]+"/newest").Header.Get("Location"), "/r/"+run[2])
}

func TestOwnPageListsTheGamesThatItsTotalsCount(t *testing.T) {
	t.Parallel()
	ada := nodetest.OnFile(t).Start().Player("Ada")
	practise := func(moves ...string) string {
		c := nodetest.Race(`"seed":"vec-0"`, ada)[0]
		c.Play(moves...)
		c.Send("stop").Phase("finished")
		return c.Code
	}
	unplayed := practise()
	ada.Get("/me").Want(http.StatusOK, "No finished games yet")
	played := practise("d")
	page := ada.Get("/me").Want(http.StatusOK, "<dt>Games</dt><dd>1</dd>", played)
	want(t, "the game with no move is listed", strings.Contains(page.Body, unplayed), false)
	ada.Get("/api/v1/players/me/games").Want(http.StatusOK, played, unplayed)
}
