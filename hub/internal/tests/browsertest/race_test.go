package browsertest

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/rules"
)

// startFromLobby presses one of the lobby's buttons, with a chosen seed.
func (u *user) startFromLobby(site, button, seed string) {
	u.t.Helper()
	u.open(site)
	u.click(".options summary")
	u.click(".more-options summary")
	u.fill(`[name="seed"]`, seed)
	u.click(button)
}

func TestFriendsRaceAcrossTwoNodesOnRedis(t *testing.T) {
	t.Parallel()
	w := nodetest.OnRedis(t)
	site, two := w.Start(nodetest.RealTime).Site, w.Start(nodetest.RealTime).URL
	one := site.URL
	browser := chromium(t)
	host, friend, watcher := newUser(t, browser, desktop), newUser(t, browser, desktop), newUser(t, browser, phone)

	host.open(one)
	host.open(one + "/r/" + host.asProgram(site).NewRoom(`{"watch":"open",`+racetest.WinOption+`}`))
	host.see("#seat-0", "Not ready")
	host.fill("#name", "Ada")
	link := strings.Replace(host.eval(`() => document.querySelector("#invite-link").value`).Value.Str(), one, two, 1)

	friend.open(link)
	friend.see("#seat-0", "Ada", "host")
	friend.click("#ready")
	watcher.open(link)
	watcher.see("#barred", "All 2 seats are taken")
	host.see("#seat-1 .ready")
	host.click("#ready")

	ada, bo := host.atTable(rules.Double, racetest.WinSeed), friend.atTable(rules.Double, racetest.WinSeed)
	bo.play(racetest.WinLine[:24]...)
	bo.play("u")
	watcher.shows("#board-1", bo.game)
	ada.see("#lane-1 .best", strconv.Itoa(bo.game.Best()))
	ada.see("[data-watchers]", "1")

	// Other tests play a whole game on the page. Here its middle comes from another tab.
	opening, ending := 12, len(racetest.WinLine)-20
	ada.play(racetest.WinLine[:opening]...)
	tab := ada.secondTab(site)
	tab.Play(racetest.WinLine[opening:ending]...)
	tab.Drop()
	ada.open(ada.url())
	ada.answered(racetest.WinLine[opening:ending]...)
	watcher.shows("#board-0", ada.game)
	ada.play(racetest.WinLine[ending:]...)

	ada.see("#first-win", "You won!")
	bo.see("#spoken", "Ada", "won")
	bo.play("d")
	ada.shows("#board-1", bo.game)
	bo.stop()

	var results []string
	for _, u := range []*user{host, friend, watcher} {
		results = append(results, strings.Join(strings.Fields(strings.ReplaceAll(u.see("#placings tbody", "Ada", "104"), "you", "")), ""))
	}
	if results[0] != results[1] || results[0] != results[2] || !regexp.MustCompile(`^1Ada\D*104`).MatchString(results[0]) {
		t.Errorf("the results are %q", results)
	}

	host.click("#rematch")
	friend.see("#rematch-news", "Ada")
	friend.click("#rematch")
	host.see(`#own-board[data-n="0"]`)
	friend.see(`#own-board[data-n="0"]`)
	watcher.see("#so-far #lane-0", "Ada")
	if next := friend.url(); next == link || watcher.url() != next {
		t.Errorf("after %s the friend is at %s and the watcher at %s", link, next, watcher.url())
	}
}
