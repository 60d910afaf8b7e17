package browsertest

import (
	"net/http"
	"strings"
	"testing"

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

func TestPrivateLinkSettingsAndDeletion(t *testing.T) {
	t.Parallel()
	site, browser := nodetest.OnFile(t).Start(), chromium(t)
	laptop, other := newUser(t, browser, desktop), newUser(t, browser, phone)
	laptop.takeName(site.URL, "Zoë")
	laptop.click("#make-link")
	link := laptop.value("#private-link")
	laptop.reload()
	testkit.Want(t, "the link after a reload", laptop.value("#private-link"), link)

	other.takeName(site.URL, "Guest")
	tab := other.anotherTab()
	tab.open(link[:len(link)-3])
	tab.click("main .primary")
	tab.see("#link-error", "cut short")
	tab.expectLogged("status of 404")
	tab.must(tab.page.Navigate(link)) // which loads no page
	tab.until("the error has gone", `() => !document.querySelector("#link-error")`)
	tab.reload()
	testkit.Want(t, "the link in the field", tab.value("#link"), link)
	testkit.Want(t, "the token stays in the address bar", strings.Contains(tab.url(), "#"), false)
	tab.click("main .primary")
	tab.see("h1", "Zoë")
	tab.page.MustClose()

	other.click(`[data-open="delete"]`)
	other.see("#delete h2", "Guest")
	other.click("#delete .danger")
	other.see(".problem", "another player now", "Zoë", "nothing was changed or deleted")
	other.expectLogged("status of 403")
	other.click("main .primary")
	other.see("#devices", "2 devices")
	other.open(link)
	other.see("#own-link", "Zoë")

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
	laptop.click("#make-link")
	other.open(site.URL)
	other.fill(`[name="code"]`, laptop.value("#private-link"))
	other.keys(input.Enter)
	other.see("h1", "Use your games here?")
	other.click("main .primary")
	other.see("h1", "Zoë")
	other.leave("history.back()")
	other.see("h1", "Use your games here?")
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
