package browsertest

import (
	"fmt"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// family is a party of Ada's in which Júlia has won a round, Bo has come second, and everyone has gone since.
type family struct {
	site           *nodetest.Node
	url, code      string
	ada, julia, bo *user
}

func newFamily(t *testing.T) family {
	site, browser := nodetest.OnFile(t).Start(), chromium(t)
	f := family{site: site, ada: newUser(t, browser, phone), julia: newUser(t, browser, phone), bo: newUser(t, browser, phone)}
	var players []nodetest.Site
	for i, u := range []*user{f.ada, f.bo, f.julia} {
		u.open(site.URL)
		player := u.asProgram(site.Site)
		player.Call("PATCH", "/api/v1/players/me", fmt.Sprintf(`{"name":%q}`, []string{"Ada", "Bo", "Júlia"}[i]))
		if i == 0 {
			f.code = player.NewParty(`{"rounds":3,"options":{"countdown":0,"goal":6,` + racetest.WinOption + `}}`).Code
		}
		players = append(players, player)
	}
	var racers []*nodetest.Client
	for _, player := range players {
		racers = append(racers, player.Open(player.JoinParty(f.code).Room).Join())
	}
	for _, racer := range racers {
		racer.Send("ready")
	}
	for _, i := range []int{2, 1, 0} {
		racers[i].Own()
		racers[i].Win()
	}
	site.OpenParty(f.code).UntilParty(func(p protocol.Party) bool { return p.Round == 2 })
	f.url = site.URL + "/p/" + f.code
	return f
}

// newPhone opens the party's link as a stranger.
func (f family) newPhone(t *testing.T) *user {
	u := newUser(t, chromium(t), phone)
	u.open(f.url)
	return u
}

func (u *user) claims(name string) {
	u.t.Helper()
	u.click("#been-here button")
	id := u.until("the dialog offers "+name, `(name) => [...document.querySelectorAll("#claim[open] [data-claim]")].find((b) => b.textContent.trim() === name)?.dataset.claim`, name)
	u.click(fmt.Sprintf(`#claim [data-claim=%q]`, id.Value.Str()))
}

func TestNewPhoneInTheMiddleOfASeries(t *testing.T) {
	t.Parallel()
	f := newFamily(t)
	u := f.newPhone(t)
	u.see("#ready")
	u.fill("#name", "júlia")
	u.see("#namesake", "Are you the Júlia")
	u.click("#namesake button")
	u.see("#own-claim", "Ada is asked")
	u.reload()
	u.see("#own-claim", "Ada is asked")

	f.ada.open(f.site.URL)
	f.ada.see("#parties", "says they are Júlia")
	f.ada.click("#parties .primary")
	f.ada.see("#ready")
	f.ada.tapTwice(`[data-party="approve"]`, `[id^="to-undo"]`)
	u.see(".claim", "Welcome back")
	u.see("#points .own", "Júlia", "3")
	u.see("#series", "You won round 1")
	u.see("#to-rename")
	testkit.Want(t, "a coach for the old phone's game", u.has("#series .coach"), false)
	testkit.Want(t, "members", len(f.site.Party(f.code).Members), 3)

	f.julia.open(f.url)
	f.julia.see("#lost", "moved to another device")
	testkit.Want(t, "the old phone has a seat", f.julia.has("#ready"), false)
	f.julia.click("#lost button")
	f.julia.see("#points .own", "Júlia", "3")
	f.julia.see("#ready")
	u.see("#points .own", "júlia 2", "0")
	u.see("#own-claim", "has gone back")
}

func TestLostHostComesBackToALockedParty(t *testing.T) {
	t.Parallel()
	f := newFamily(t)
	f.ada.asProgram(f.site.Site).OpenParty(f.code).Send("lock").Sync()
	u := f.newPhone(t)
	u.see("#party-barred", "locked")
	u.claims("Ada")
	u.see("#own-claim", "Bo is asked")

	f.bo.open(f.url)
	f.bo.see("#ready")
	f.bo.click(`[data-party="approve"]`)
	u.see("#change")
	u.see("#ready")
	u.see("#players li", "Ada", "you", "host")
	testkit.Want(t, "an undo of one's own place", u.has(`[id^="to-undo"]`), false)
	f.julia.open(f.url)
	f.julia.see(".claim", "Ada is back, on a new device")
}

func TestFalseClaimIsDeclinedOrUndone(t *testing.T) {
	t.Parallel()
	f := newFamily(t)
	f.ada.open(f.url)
	u := f.newPhone(t)
	u.see("#ready")
	u.claims("Júlia")
	f.ada.click(`.claim [data-party="decline"]`)
	u.see("#own-claim", "not confirmed that you are Júlia")
	testkit.Want(t, "members", len(f.site.Party(f.code).Members), 3)
	testkit.Want(t, "has a row", u.has("#points .own"), false)

	u.click("#own-claim button")
	u.click("#claim [data-claim]")
	f.ada.click(`[data-party="approve"]`)
	u.see("#points .own", "Bo", "2")
	f.ada.click(`[id^="to-undo"]`)
	f.ada.click(`dialog[open] [data-party="undo"]`)
	u.see("#party-join")
	f.bo.open(f.url)
	f.bo.see("#points .own", "Bo", "2")
}

func TestChatAppsGlanceLeavesNobodyBehind(t *testing.T) {
	t.Parallel()
	site, browser := nodetest.OnFile(t).Start(), chromium(t)
	host, inApp, own := newUser(t, browser, phone), newUser(t, browser, phone), newUser(t, browser, phone)
	code := host.hostParty(site.Site, "")
	host.click("#ready")
	inApp.open(site.URL + "/p/" + code)
	inApp.see("#ready")
	name := inApp.value("#name")
	host.see("#waiting-for", "Waiting for", name)

	inApp.must(inApp.page.Close())
	host.see("#waiting-for", "Waiting for friends")
	host.until("the glance has left no row", `() => document.querySelectorAll("#players .seats li").length === 1`)
	own.open(site.URL + "/p/" + code)
	own.click("#ready")
	host.see("#own-board")
	testkit.Want(t, "members", len(site.Party(code).Members), 2)
}

func TestChildrenChangePlacesOnThePartysPage(t *testing.T) {
	t.Parallel()
	f := newFamily(t)
	u := f.bo
	u.open(f.site.URL + "/me")
	u.click("#add-player")
	u.fill(`#who-plays [name="name"]`, "Ben")
	u.click(`#who-plays [action="/me/add"] button`)
	u.see("#playing", "Ben")
	u.open(f.url)
	u.see("#ready")
	u.until("no two elements share an id", `() => ((ids) => new Set(ids).size === ids.length)([...document.querySelectorAll("[id]")].map(({ id }) => id))`)
	u.click("#playing")
	u.click(".who-plays button:not([aria-current])")
	u.see("#points .own", "Bo", "2")
}

func TestPairingAfterAFalseStartLeavesOnePerson(t *testing.T) {
	t.Parallel()
	f := newFamily(t)
	u := f.newPhone(t)
	u.fill("#name", "Júlia")
	u.see("#namesake")
	var pairing struct{ Code string }
	f.julia.asProgram(f.site.Site).Call("POST", "/api/v1/players/me/pairings", "").Into(&pairing)
	u.open(f.site.URL + "/link#" + pairing.Code)
	u.see("#linking", "Are you Júlia?", "who has no games")
	u.click("#accept")
	u.see("#devices")
	testkit.Want(t, "a choice of players", u.has("#playing"), false)
	testkit.Want(t, "members", len(f.site.Party(f.code).Members), 3)
}
