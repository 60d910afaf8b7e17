package browsertest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/rules"
)

func TestLatencyIsHidden(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	line := newSlowLine(t, site.URL)
	u := newUser(t, chromium(t), desktop)
	u.page.MustEvalOnNewDocument(patient)
	u.page.MustEvalOnNewDocument(`{ const now = Date.now; Date.now = () => now() + 5 * 3600e3 }`)
	p := u.practise(line.url)
	p.until("the clock follows the server", `() => /^\d:\d\d$/.test(document.querySelector("[data-clock]").textContent)`)
	p.see(`#signal:is([data-quality="fair"], [data-quality="poor"])`)

	line.whileHeld(func() {
		p.click(card("r", "AD"))
		p.see(card("3", "AD"))
		p.click(pile("d"))
		p.see(pile("w") + " .card.back")
	})
	p.answered("r3", "d")
	for range 9 {
		p.click(pile("d"))
	}
	p.answered(slices.Repeat([]string{"d"}, 9)...)

	// Cards that have been seen turn with no answer, also on a page that never showed them.
	p.play("u", "u")
	p.reload()
	p.see(`#table:not(.paused) #signal[data-quality]`) // leaving the page paused the game
	p.see(`#own-board[data-n="13"]`)
	ahead := after(1)
	line.whileHeld(func() {
		for n := range 10 {
			_, err := ahead.Play(rules.Draw)
			p.must(err)
			if n >= 8 {
				p.click(pile("d"))
				p.shows("#own-board", ahead)
			}
		}
	})
	p.answered("d", "d")

	tab := p.secondTab(site.Site)
	line.whileHeld(func() {
		p.click(card("5", "8S"))
		p.see(card("2", "8S"))
		tab.Play("d") // takes the number that the tapped move was sent with
	})
	p.answered("d")
	p.sawToast("Your last move was not saved: the game went on in another window")
}

func TestGesturesDuringADrawKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	line := newSlowLine(t, nodetest.OnFile(t).Start(nodetest.RealTime).URL)
	u := newUser(t, chromium(t), desktop)
	u.page.MustEvalOnNewDocument(patient)

	p := u.practiseDeal(line.url, rules.Double, "229", "")
	line.whileHeld(func() {
		for _, name := range []string{"d", "r", "4"} {
			p.click(pile(name) + " .card")
		}
	})
	p.answered("d", "r4")

	p = u.practiseDeal(line.url, rules.Double, "10", "")
	line.whileHeld(func() {
		p.click(pile("d"))
		target := p.point(card("2", "9D"))
		p.drag(p.point(card("r", "8S")), target)
		if at := p.point(card("r", "8S")); at.Minus(target).X > 5 || at.Minus(target).Y > 5 {
			t.Errorf("the card was dropped at %v, and went to %v", target, at)
		}
	})
	p.answered("d", "r2")
}

func TestNothingIsLostInAnOutage(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	line := newSlowLine(t, site.URL)
	host := site.Player("Ada")
	code := host.NewRoom(`{"countdown":0,` + racetest.WinOption + `}`)
	host.Open(code).Send("ready")
	u := newUser(t, chromium(t), phone)
	outage := func(do func(), unsent string) {
		t.Helper()
		line.deaf.Store(true)
		line.cut()
		u.see("#offline", "Reconnecting", "Your seat is kept")
		do()
		u.see("#offline", "Still to send: "+unsent)
		u.reload()
		line.deaf.Store(false)
	}

	u.open(line.url + "/r/" + code)
	u.see("#seat-1", "Not ready")
	outage(func() { u.click("#ready") }, "Ready")
	p := u.atTable(rules.Double, racetest.WinSeed)

	outage(func() { p.click(card("5", "8S")) }, "1 move")
	p.answered("52")

	line.whileHeld(func() {
		p.click(pile("d"))
		p.see("#offline", "Reconnecting", "Your seat is kept for ", "1 move")
		for range 17 {
			p.click(pile("d"))
		}
		p.sawToast("Not played: ")
	})
	p.answered("d")
	p.until("the notice has gone", `() => document.querySelector("#offline").hidden`)

	line.whileHeld(func() {
		p.must(proto.NetworkEmulateNetworkConditions{Offline: true}.Call(p.page))
		p.see("#offline", "Reconnecting")
		p.must(proto.NetworkEmulateNetworkConditions{}.Call(p.page))
	})
	p.until("the notice has gone", `() => document.querySelector("#offline").hidden`)

	outage(p.stop, "Stop")
	p.see("#gallery")
	p.shows("#board-1", p.game)
	p.expectLogged(line.url[len("http"):])
}

func TestResumeCountsBeforeThePageHasConnected(t *testing.T) {
	t.Parallel()
	line := newSlowLine(t, nodetest.OnFile(t).Start().URL)
	p := newUser(t, chromium(t), phone).practise(line.url)
	p.click("#pause")
	p.see("#cover")
	line.deaf.Store(true)
	p.reload()
	p.click("#resume")
	line.deaf.Store(false)
	p.see("#table:not(.paused)")
	p.expectLogged("WebSocket")
}

func TestPageThatWillDealOffersNoChoice(t *testing.T) {
	t.Parallel()
	line := newSlowLine(t, nodetest.OnFile(t).Start().URL)
	u := newUser(t, chromium(t), phone)
	u.open(line.url + "/daily")
	line.deaf.Store(true)
	u.start("#challenge-double .primary")
	u.see("#dealing")
	if text := u.eval(`() => document.querySelector("#waiting").innerText`).Value.Str(); strings.Contains(text, "Not now") {
		t.Errorf("the page says: %s", text)
	}
	line.deaf.Store(false)
	u.see(`#own-board[data-n="0"]`)
	u.expectLogged("WebSocket")
}

func TestPlayerWhoWasAwayTooLongIsToldWhy(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start()
	line := newSlowLine(t, site.URL)
	host := site.Player("Ada")
	ada := host.Open(host.NewRoom(`{"countdown":0,` + racetest.WinOption + `}`)).Send("ready")
	u := newUser(t, chromium(t), phone)
	u.open(line.url + "/r/" + ada.Code)
	u.click("#ready")
	u.atTable(rules.Double, racetest.WinSeed)

	line.deaf.Store(true)
	line.cut()
	ada.Until(func(room protocol.Room) bool { return room.Phase == "racing" && !room.Seats[1].Connected })
	w.Clock.Advance(race.AwayLimit + time.Second)
	line.deaf.Store(false)
	u.see("#room", "You were disconnected for too long")
	u.expectLogged("WebSocket")
}
