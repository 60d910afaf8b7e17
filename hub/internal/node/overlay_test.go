package node_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
)

var tagsAndSpaces = regexp.MustCompile(`<[^>]*>|\s|\p{Z}`)

// showsWayIn reports whether HTML has a QR code, or one of some codes in its text.
func showsWayIn(html string, codes ...string) bool {
	return strings.Contains(html, "qr.svg") || regexp.MustCompile(strings.Join(codes, "|")).MatchString(tagsAndSpaces.ReplaceAllString(html, ""))
}

func TestOverlayNeverShowsAWayIn(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	ada, bo := site.Player("Ada"), site.Player("Bo")
	party := ada.NewParty(`{"rounds":1,"options":{"countdown":0,` + racetest.WinOption + `}}`)
	bo.JoinParty(party.Code)
	room, unstarted := ada.NewRoom(`{"seats":2,"countdown":0,`+racetest.WinOption+`}`), ada.NewRoom(`{"seed":"any"}`)
	codes := []string{party.Code, party.Room, room, unstarted}
	pages := []string{"/p/" + party.Code + "/tv", "/r/" + party.Room + "/tv", "/r/" + room + "/tv", "/r/" + unstarted + "/tv"}
	want(t, "a TV shows a way in", showsWayIn(site.Get(pages[0]).Body, party.Code) && showsWayIn(site.Get(pages[2]).Body, room), true)
	sockets := []*nodetest.Client{
		site.OpenPartyWith(party.Code, "?page=party-tv&overlay="), site.OpenWith(party.Room, "?page=party-tv&overlay="),
		site.OpenWith(room, "?page=tv&overlay="), site.OpenWith(unstarted, "?page=tv&overlay="),
	}
	look := func(when string) {
		for _, page := range pages {
			want(t, page+" shows a way in "+when, showsWayIn(site.Get(page+"?overlay").Want(http.StatusOK).Body, codes...), false)
			want(t, page+", mistyped, shows one", showsWayIn(site.Get(page+"/?overlay").Want(http.StatusNotFound).Body, codes...), false)
		}
	}

	look("while waiting")
	ada.Open(unstarted).Join().Send("leave").Sync()
	for _, code := range []string{party.Room, room} {
		first, second := ada.Open(code).Join(), bo.Open(code).Join().Send("ready")
		first.Send("ready").Own()
		second.Own()
		look("in a race")
		first.Win()
		second.Send("stop").Phase("finished")
		look("after a race")
	}
	sockets[0].UntilParty(func(p protocol.Party) bool { return len(p.Results) > 0 })
	for i, socket := range sockets {
		parts := 0
		for _, message := range socket.Sync().Seen {
			var part struct{ HTML string }
			if json.Unmarshal([]byte(message.Raw), &part) == nil && part.HTML != "" {
				parts++
				want(t, "a part of "+pages[i]+" shows a way in", showsWayIn(part.HTML, codes...), false)
			}
		}
		want(t, "parts were sent", parts > 0, true)
	}
}
