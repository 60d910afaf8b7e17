package node_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
)

func TestTVShowsPeoplePlayingOrElseARecentRace(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start()
	shows := func(choices string, texts ...string) {
		t.Helper()
		w.Clock.Advance(time.Second)
		site.Get("/parts/tv").Want(http.StatusOK, choices)
		site.Get("/tv").Want(http.StatusOK, texts...)
	}
	unlisted := nodetest.Race(racetest.WinOption, site.Player("Ed"))
	unlisted[0].Play(racetest.WinLine[:30]...)
	unlisted[0].Send("stop").Phase("finished")
	shows(`{"live":[],"replay":false}`, `id="no-tv"`)

	ada := site.Player("Ada")
	withBot := ada.Open(ada.NewRoom(`{"listed":true,"watch":"fair","countdown":0,"bots":["weak"],` + racetest.WinOption + `}`)).Send("ready")
	withBot.Own()
	countsOnly := nodetest.Race(`"listed":true,"watch":"progress"`, site.Player("Bo"), site.Player("Cy"))
	shows(`["`+withBot.Code+`","`+countsOnly[0].Code+`"]`, `data-race="`+withBot.Code)

	withBot.Play(racetest.WinLine[:30]...)
	withBot.Send("stop").Sync()
	shows(`["`+countsOnly[0].Code+`"]`, `data-race="`+countsOnly[0].Code)

	watcher := site.Open(countsOnly[0].Code)
	countsOnly[0].Drop()
	countsOnly[1].Drop()
	watcher.Until(func(r protocol.Room) bool { return !r.Seats[0].Connected && !r.Seats[1].Connected })
	withBot.Send("skip").Phase("finished")
	shows(`{"live":[],"replay":true}`, "<b>Replay.</b>", `data-code="`+withBot.Code)
}

func TestBigScreenIsNobodysAndHasNoChat(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start()
	ada := site.Player("Ada")
	party := ada.NewParty("")
	host := ada.Open(party.Room).Join()
	host.Send(`{"type":"chat","text":"hello"}`).Await("chat")

	page := ada.Get("/p/"+strings.ToLower(party.Code)+"/tv").Want(http.StatusOK, "0 of 1 ready", "/p/"+party.Code+"/qr.svg")
	want(t, "a cookie is set", page.Header.Get("Set-Cookie")+site.Get("/p/"+party.Code+"/tv").Header.Get("Set-Cookie"), "")
	screen := ada.OpenWith(party.Room, "?page=party-tv")
	want(t, "it has a seat", screen.Room.You != nil, false)
	screen.Send("join").Refused("forbidden", "only watch")
	site.Open(party.Room)
	w.Clock.Advance(time.Second)
	want(t, "people who watch", host.Await("watching").Count, 1)
	for _, m := range screen.Sync().Seen {
		want(t, "it gets the chat", m.Type == "chat", false)
	}
	want(t, "a round's own screen gives the party away", strings.Contains(ada.Get("/r/"+party.Room+"/tv").Want(http.StatusOK).Body, party.Code), false)

	ada.OpenParty(party.Code).Send("lock").UntilParty(func(p protocol.Party) bool { return p.Locked })
	want(t, "a locked party invites", strings.Contains(site.Get("/p/"+party.Code+"/tv").Body, "qr.svg"), false)
}
