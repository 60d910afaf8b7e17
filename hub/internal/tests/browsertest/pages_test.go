package browsertest

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// axeSource is "" outside .ci/test --all, since fetching axe-core takes npm.
func axeSource(t *testing.T) (source string) {
	t.Run("axe-core", func(t *testing.T) {
		testkit.OnlyInAll(t, "accessibility audits")
		text, err := os.ReadFile("../../../../.ci/node_modules/axe-core/axe.min.js")
		if err != nil {
			testkit.Lacks(t, "axe-core")
		}
		source = string(text)
	})
	return source
}

// audit checks the page as it is: for its width, and by axe-core in both themes.
func (u *user) audit(axe, what string) {
	u.t.Helper()
	if u.eval(`() => document.documentElement.scrollWidth > document.documentElement.clientWidth`).Value.Bool() {
		u.t.Errorf("%s scrolls sideways", what)
	}
	if axe == "" {
		return
	}
	if !u.eval(`() => "axe" in window`).Value.Bool() {
		u.eval("() => {" + axe + "}")
	}
	for _, theme := range []string{"dark", "light"} {
		u.theme(theme)
		faults := u.eval(`async () => {
			const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
			return violations.map(({ id, nodes }) => id + " at " + nodes[0].target + ": " + nodes[0].failureSummary).join("\n");
		}`).Value.Str()
		if faults != "" {
			u.t.Errorf("%s, %s:\n%s", what, theme, faults)
		}
	}
}

func TestEveryPageIsAccessibleInBothThemes(t *testing.T) {
	t.Parallel()
	browser := chromium(t)
	axe := axeSource(t)
	w := nodetest.OnFile(t)
	site := w.Start()
	u := newUser(t, browser, phone)
	visit := func(path, shown string) {
		t.Helper()
		u.open(site.URL + path)
		u.see(shown)
		u.audit(axe, path)
	}
	visit("/tv", "#no-tv")

	long := site.Player("Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww")
	var daily protocol.Room
	long.Post("/api/v1/daily/double", "").Want(http.StatusOK).Into(&daily)
	long.Open(daily.Code).Send("ready").Send("stop").Phase("finished")
	code := long.NewRoom(`{"seats":8,"listed":true,"bots":["weak","weak","weak","weak","weak","weak"],` + racetest.WinOption + `}`)
	host := long.Open(code).Send("ready")
	finished := finishedRace(w, site)
	for path, shown := range map[string]string{
		"/": "#race-" + code, "/how-to-play": "#example", "/daily": "#leaderboard tbody", "/daily/double/yesterday/solution": "input:enabled",
		"/me": "#devices", "/link": "#link", finished + "/replay": "#race-transport input:enabled", finished + "/ghost/0": "#race-ghost",
		"/r/" + code + "/watch": "#invite",
	} {
		visit(path, shown)
	}
	var pairing struct{ Code string }
	long.Post("/api/v1/players/me/pairings", "").Into(&pairing)
	visit("/me", "#pair")
	u.click("#pair")
	u.see("#pairing-code")
	u.audit(axe, "a code for another device")
	visit("/link#"+pairing.Code, "#accept")
	visit("/me", "#add-player")
	u.click("#add-player")
	u.fill(`#who-plays [name="name"]`, strings.Repeat("W", 32))
	u.click("#who-plays .row button")
	u.click("#playing")
	u.audit(axe, "who is playing")
	visit("/r/AAAAAAAAAA", "h1")
	u.expectLogged("status of 404")

	visit("/r/"+code, "#ready")
	u.click("#ready")
	u.see("#countdown")
	u.audit(axe, "the countdown")
	w.Clock.Advance(3 * time.Second)
	u.see("#own-board")
	u.audit(axe, "the table")
	for _, dialog := range []string{"help", "settings", "stop"} {
		u.click(fmt.Sprintf(`#toolbar [data-open=%q]`, dialog))
		u.audit(axe, "the dialog "+dialog)
		u.click("#" + dialog + " .dialog-head button")
	}
	u.stop()
	u.use(desktop)
	u.click("#chat-opener")
	host.Send(`{"type":"chat","text":"hello"}`)
	u.see("#chat-lines", "hello")
	u.audit(axe, "the spectator view")
	host.Send("stop").Send("skip")
	u.see("#result")
	u.audit(axe, "the result")

	u.open(site.URL)
	u.click("#new-practice")
	u.see("#offer")
	u.audit(axe, "the offer of a lesson")
	u.click("#show-me")
	u.see("#lesson .current")
	u.audit(axe, "the lesson")
	u.click("#lesson-end")
	u.click("#pause")
	u.see("#cover")
	u.audit(axe, "a paused game")
}

func TestPartyPagesAreAccessibleInBothThemes(t *testing.T) {
	t.Parallel()
	axe, site := axeSource(t), nodetest.OnFile(t).Start()
	u := newUser(t, chromium(t), device{width: 320, height: 568, touch: true})
	code := u.hostParty(site.Site, `"rounds":2,"name":"Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww",`)
	long := site.Player("Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww")
	rival := long.Open(long.JoinParty(code).Room).Join().Send("ready")
	u.see("#your-turn")
	u.audit(axe, "a party's first round")
	for opener, dialog := range map[string]string{"#change": "#options", "#seat-1 [data-person]": "#person"} {
		u.click(opener)
		u.audit(axe, "the dialog "+dialog)
		u.click(dialog + " .dialog-head button")
	}
	u.click("#ready")
	u.stop()
	u.see("#racers-wait", "Still playing")
	u.audit(axe, "a round that others still play")
	rival.Send("stop")
	u.see("#points")
	u.see("#ready") // the next round, which moves what is below it
	u.audit(axe, "the standings")
	u.click("#to-end")
	u.click(`[data-party="endSeries"]`)
	u.see("#champion")
	u.audit(axe, "the champion")
}
