package browsertest

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func (u *user) takeName(site, name string) {
	u.t.Helper()
	u.open(site + "/me")
	u.fill("#name", name)
	u.keys(input.Enter)
	u.see("h1", name)
}

func (u *user) makeLink() string {
	u.t.Helper()
	u.click("#by-link summary")
	u.click("#make-link")
	return u.value("#private-link")
}

func TestPrivateLinkSettingsAndDeletion(t *testing.T) {
	t.Parallel()
	site, browser := nodetest.OnFile(t).Start(), chromium(t)
	laptop, other := newUser(t, browser, desktop), newUser(t, browser, phone)
	laptop.takeName(site.URL, "Zoë")
	link := laptop.makeLink()
	laptop.reload()
	testkit.Want(t, "the link after a reload", laptop.value("#private-link"), link)

	other.takeName(site.URL, "Guest")
	tab := other.anotherTab()
	tab.open(link[:len(link)-3])
	tab.see("#link-error", "cut short")
	tab.expectLogged("status of 404")
	tab.must(tab.page.Navigate(link)) // which loads no page
	tab.until("the error has gone", `() => !document.querySelector("#link-error")`)
	tab.reload()
	tab.see("h1", "Are you", "Zoë")
	testkit.Want(t, "the token stays in the address bar", strings.Contains(tab.url(), "#"), false)
	tab.click(`[value="delete"]`)
	tab.click("#accept")
	tab.see(".me h1", "Zoë")
	tab.page.MustClose()

	other.click(`[data-open="delete"]`)
	other.see("#delete h2", "Guest")
	other.click("#delete .danger")
	other.see(".problem", "That player is deleted", "it did nothing")
	other.expectLogged("status of 403")
	other.click("main .primary")
	other.see("#devices", "This device", "Last used")

	other.click(`[data-open="settings"]`)
	other.click(`[name="deck"][value="four"]`)
	other.see(`html[data-deck="four"]`)
	other.open(site.URL + "/me")
	other.see(`html[data-deck="four"]`)
	other.click(`[data-open="delete"]`)
	other.click("#delete .danger")
	other.see("h1", "Your data is deleted")
	laptop.reload()
	laptop.see("#signed-out", "new guest")
}

func TestPrivateLinkInTheLobbysBoxSurvivesBack(t *testing.T) {
	t.Parallel()
	site, browser := nodetest.OnFile(t).Start(), chromium(t)
	laptop, other := newUser(t, browser, desktop), newUser(t, browser, phone)
	laptop.takeName(site.URL, "Zoë")
	other.open(site.URL)
	other.fill(`[name="code"]`, laptop.makeLink())
	other.keys(input.Enter)
	other.see("h1", "Are you")
	other.click("#accept")
	other.see(".me h1", "Zoë")
	other.leave("history.back()")
	other.see("h1", "Are you")
}

func TestNewPhoneIsLinkedByACodeAndSignedOut(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site, browser := w.Start(), chromium(t)
	old, fresh := newUser(t, browser, tallPhone), newUser(t, browser, tallPhone)
	old.takeName(site.URL, "Júlia")
	old.click("#pair")
	old.see("#pairing", "within 10 minutes")
	w.Clock.Advance(10 * time.Minute)
	old.see("h1", "no longer works")
	old.click("#pair")
	code := old.see("#pairing-code")
	old.reload()
	old.see("#pairing-code", code)

	fresh.open(site.URL + "/link#" + strings.ReplaceAll(code, " ", "")) // as the QR code has it
	fresh.see("h1", "Are you", "Júlia")
	fresh.withinBudget(15, 8)
	fresh.tapTwice("#accept", ".me h1")
	fresh.see(".me h1", "Júlia")
	testkit.Want(t, "someone alone is asked who is playing", fresh.has("#playing"), false)
	fresh.leave("history.back()")
	fresh.click("#accept")
	fresh.see(".me h1", "Júlia")

	old.see("h1", "other device is signed in")
	old.click("#pairing .primary")
	old.click(".devices li:nth-child(2):last-child > button")
	old.click("dialog[open] .danger")
	old.see(".devices li:only-child", "This device")
	fresh.reload()
	fresh.see("#signed-out", "new guest")
}

func TestTwoChildrenShareATablet(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	tablet := newUser(t, chromium(t), device{width: 820, height: 1180, touch: true})
	tablet.takeName(site.URL, "Ann")
	tablet.click("#add-player")
	tablet.fill(`#who-plays [name="name"]`, "Bo")
	tablet.keys(input.Enter)
	tablet.see("#playing", "Bo")

	tablet.open(site.URL + "/daily")
	tablet.start("#challenge-double .primary")
	tablet.see("#own-board")
	tablet.stop()
	tablet.see("#headline")
	tablet.open(site.URL + "/daily")
	tablet.see("#playing", "Bo")

	tab := tablet.anotherTab()
	tab.open(site.URL + "/daily")
	tab.click("#playing")
	tab.see("#who-plays", "Who is playing?")
	tab.click(".who-plays button:not([aria-current])")
	tab.see("#playing", "Ann")
	tab.see("#challenge-double .primary", "Play")
	testkit.Want(t, "the page after switching", tab.url(), site.URL+"/daily")
	tab.page.MustClose()

	tablet.until("the first tab has heard", `() => location.search.includes("player=")`)
	tablet.reload()
	tablet.see("#playing", "Bo")
	tablet.click(`nav [href="/me"]`)
	tablet.see(".me h1", "Bo")
	tablet.see(".me header", "streak: 1 day")
	tablet.open(site.URL + "/me")
	tablet.see(".me h1", "Ann")
	tablet.see(".me header", "streak: 0 days")
	tablet.fill("#name", "Anna")
	tablet.see("#playing", "Anna")
}

func TestOpenRoomFollowsARenameAndAnErasure(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	line := newSlowLine(t, site.URL)
	c := nodetest.Race(racetest.WinOption, site.Player("Ada"), site.Player("Bo"), site.Player("Cy"))
	u := newUser(t, chromium(t), desktop)
	u.open(line.url + "/r/" + c[0].Code + "/watch")
	u.click("#chat-opener")
	c[1].Play(racetest.WinLine[:30]...)
	u.see("#standings li:first-child", "Bo")
	c[2].Play(racetest.WinLine[:60]...)
	u.see("#standings li:first-child", "1", "Cy")
	u.see("#lane-0 .place", "3")
	u.see("#lead-news", "Cy", "took the lead")
	for _, racer := range c {
		racer.Send("stop").Send(`{"type":"chat","text":"gg"}`).Sync()
	}
	lines := func(want string) {
		t.Helper()
		u.until("the chat is by "+want, `(want) => [...document.querySelectorAll("#chat-lines [data-name]")].map((e) => e.textContent).join(" ") === want`, want)
	}
	lines("Ada Bo Cy")

	c[0].Call(http.MethodPatch, "/api/v1/players/me", `{"name":"Augusta"}`).Want(http.StatusOK)
	c[1].Call(http.MethodDelete, "/api/v1/players/me", "").Want(http.StatusNoContent)
	u.see("#placings", "Augusta", "Deleted player")
	lines("Augusta Cy")

	line.whileHeld(func() {
		line.cut()
		c[2].Call(http.MethodDelete, "/api/v1/players/me", "").Want(http.StatusNoContent)
	})
	lines("Augusta")
	u.expectLogged("WebSocket")
}
