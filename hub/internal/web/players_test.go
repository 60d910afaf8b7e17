package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// add gives the browser one more player, and shows their page.
func (b browser) add(name string) tab {
	b.site.T.Helper()
	return b.open("/me").submit("/me/add", "name="+url.QueryEscape(name))
}

var playerButton = regexp.MustCompile(`name="player" value="\w+"( aria-current)?[^>]*><bdi>(.*?)<`)

// wantPlayers has a star after the one who is playing.
func (t tab) wantPlayers(want string) tab {
	t.site.T.Helper()
	var names []string
	for _, button := range playerButton.FindAllStringSubmatch(t.Body, -1) {
		names = append(names, button[2]+strings.Replace(button[1], " aria-current", "*", 1))
	}
	testkit.Want(t.site.T, "who is playing", strings.Join(names, " "), want)
	testkit.Want(t.site.T, "the header names them", strings.Contains(t.Body, `id="playing"`), want != "")
	return t
}

func isStored(t *testing.T, w *nodetest.World, id string) bool {
	return strings.Contains(exported(t, w), "player/"+id)
}

func TestBrowserSwitchesBetweenItsPlayers(t *testing.T) {
	t.Parallel()
	n := nodetest.OnFile(t).Start()
	b := newBrowser(n)
	ann := b.add("Ann").want(http.StatusOK, "<h1><bdi>Ann").wantPlayers("").player()
	b.add("Bo").wantPlayers("Ann Bo*")
	for _, path := range []string{"/", "/daily", "/how-to-play", "/nothing", "/r/" + n.Player("Host").NewRoom(anyDeal)} {
		page := b.open(path).wantPlayers("Ann Bo*")
		testkit.Want(t, "the page after switching", page.submit("/me/switch", "player="+ann).wantPlayers("Ann* Bo").path, path)
		testkit.Want(t, "the page after adding", b.open(path).submit("/me/add", "name=bo").wantPlayers("Ann Bo*").path, path)
	}
	for _, back := range []string{"//example.com", `/\example.com`, "https://example.com", "/\t/example.com", ""} {
		to := b.now().Post("/me/switch", "back="+url.QueryEscape(back)).Want(http.StatusSeeOther).Header.Get("Location")
		testkit.Want(t, to+" is on this site", regexp.MustCompile(`^/([\w%]|$)`).MatchString(to), true)
	}
	b.open("/daily").submit("/me/add", "name=%20").want(http.StatusBadRequest, `id="add-error"`, `name="back" value="/daily"`)
}

func TestSecondTapAddsNoSecondPlayer(t *testing.T) {
	t.Parallel()
	for first, want := range map[string]string{"": "", "Ann": "Ann Bo*"} {
		w := nodetest.OnFile(t)
		b := newBrowser(w.Start())
		if first != "" {
			b.named(first)
		}
		form := b.open("/me").fields("/me/add", "name=Bo")
		b.now().Post("/me/add", form).Want(http.StatusSeeOther) // whose answer the second tap cancels
		b.load(http.MethodPost, "/me/add", form)
		b.load(http.MethodPost, "/me/add", form).want(http.StatusOK).wantPlayers(want).submit("/me/delete", "")
		testkit.Want(t, "a second Bo is stored", strings.Contains(exported(t, w), `"Bo"`), false)
	}
}

func TestNinthPlayerIsRefusedAndTheCodeStaysGood(t *testing.T) {
	t.Parallel()
	n := nodetest.OnFile(t).Start()
	b, code := newBrowser(n), apiCode(n.Player("Ada"))
	for i := range 8 {
		b.add(fmt.Sprint("Child", i)).want(http.StatusOK)
	}
	b.add("Child8").want(http.StatusForbidden, "8 players already")
	b.ask(code).want(http.StatusForbidden, "8 players already")
	b.follow(code).want(http.StatusForbidden, "8 players already")
	b.open("/me").signOut(0).want(http.StatusOK, "is playing here now")
	b.follow(code).wantPlayers("Ada* Child0 Child1 Child2 Child3 Child4 Child5 Child6")
}

func TestGuestWhoHasDoneNothingIsDropped(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	n := w.Start()
	for name, then := range map[string]func(*nodetest.Client){
		"nothing": func(guest *nodetest.Client) { guest.Send(`{"type":"boards","seats":[0]}`) },
		"ready":   func(guest *nodetest.Client) { guest.Send("ready") },
		"chat":    func(guest *nodetest.Client) { guest.Send(`{"type":"chat","text":"hi"}`) },
		"a form":  func(guest *nodetest.Client) { guest.Post("/new/practice", "seed=a").Want(http.StatusSeeOther) },
	} {
		b, host := newBrowser(n), n.Player("Host")
		room := host.NewRoom(anyDeal)
		page := b.open("/r/" + room)
		guest := page.socket(room, "room").Join()
		then(guest)
		guest.Sync()
		asked := b.ask(apiCode(n.Player("Ada")))
		testkit.Want(t, "asked about the guest after "+name, strings.Contains(asked.Body, "Keep both"), name != "nothing")
		form := asked.fields("/link", "")
		b.now().Post("/link", form).Want(http.StatusSeeOther) // whose answer the second tap cancels
		b.load(http.MethodPost, "/link", form)
		me := b.load(http.MethodPost, "/link", form).want(http.StatusOK, "<h1><bdi>Ada").wantDevices(2)
		testkit.Want(t, "the guest is kept after "+name, isStored(t, w, page.player()), name != "nothing")
		testkit.Want(t, "the guest is held after "+name, strings.Contains(me.Body, page.player()), name != "nothing")
	}
}

func TestVisitingAPartyIsNoActAndJoiningItIs(t *testing.T) {
	t.Parallel()
	n := nodetest.OnFile(t).Start()
	b, ada := newBrowser(n), n.Player("Ada")
	party, code := ada.NewParty("").Code, apiCode(ada)
	guest := b.open("/p/" + party).now().OpenParty(party)
	for _, request := range []string{"visit", "join"} {
		guest.Send(`{"type":%q}`, request).Sync()
		testkit.Want(t, "asked about the guest after "+request, strings.Contains(b.ask(code).Body, "Keep both"), request == "join")
	}
}

func TestGuestWhoHasActedIsDeletedOnlyIfAskedAndOnlyHere(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	n := w.Start()
	b, ada := newBrowser(n), n.Player("Ada")
	guest := b.named("Guest").player()
	asked := b.ask(apiCode(ada)).want(http.StatusOK, "another player, \u2068Guest\u2069")
	for range 2 {
		asked.submit("/link", "old=delete").want(http.StatusOK, "<h1><bdi>Ada").wantPlayers("")
	}
	testkit.Want(t, "the guest is stored", isStored(t, w, guest), false)

	b, phone := newBrowser(n), newBrowser(n)
	b.named("Bo")
	asked = b.ask(apiCode(ada)).want(http.StatusOK, "Keep both")
	phone.follow(b.newCode()) // while the question is open
	testkit.Want(t, "deleting is offered", strings.Contains(b.ask(apiCode(ada)).want(http.StatusOK, "stays on this device").Body, `value="delete"`), false)
	asked.submit("/link", "old=delete").wantPlayers("Ada* Bo")
}

func TestEveryRequestActsForThePlayerThatItsPageShowed(t *testing.T) {
	t.Parallel()
	n := nodetest.OnFile(t).Start()
	b := newBrowser(n)
	ann := b.named("Ann")
	game := b.open("/").submit("/new/practice", "seed=a")
	code, as := strings.TrimPrefix(game.path, "/r/"), "?player="+ann.player()
	b.add("Bo")

	b.open(ann.find(`id="download"[^>]* href="([^"]+)"`)).want(http.StatusOK, `"name":"Ann"`)
	b.load(http.MethodPatch, "/api/v1/players/me"+as, `{"name":"Anna"}`).want(http.StatusOK, ann.player())
	testkit.Want(t, "the socket has the seat", game.socket(code, "room").Sync().Room.You != nil, true)
	b.open("/me" + as).wantPlayers("Anna* Bo")
	b.open("/join" + as + "&code=" + code).wantPlayers("Anna* Bo") // through a redirect
	b.open("/").wantPlayers("Anna Bo*")

	ann.submit("/me/name", "name=Ann").wantPlayers("Ann* Bo")
	b.add("Bo")
	ann.submit("/me/delete", "").want(http.StatusOK, "Your data is deleted", "\u2068Bo\u2069 is playing")
	for _, path := range []string{"/me/export", "/api/v1/players/me", "/api/v1/players/me/games", "/parts/coach/" + code} {
		b.open(path+as).want(http.StatusForbidden, "deleted")
	}
	b.load(http.MethodDelete, "/api/v1/players/me"+as, "").want(http.StatusForbidden)
	b.open("/parts/races" + as).want(http.StatusOK)
	b.open("/me"+as).want(http.StatusOK, "<h1><bdi>Bo").wantPlayers("")
}

func TestPlayerWhoIsSignedOutElsewhereLeavesTheOthers(t *testing.T) {
	t.Parallel()
	n := nodetest.OnFile(t).Start()
	tablet, ada, bo := newBrowser(n), n.Player("Ada"), n.Player("Bo")
	tablet.named("Cy")
	tablet.follow(apiCode(ada))
	tablet.follow(apiCode(bo)).wantPlayers("Ada Bo* Cy")
	ada.Post("/me/revoke", "")
	tablet.open("/").wantPlayers("Bo* Cy")
	bo.Post("/me/revoke", "")
	tablet.open("/api/v1/rooms")
	tablet.open("/").want(http.StatusOK, "A player was signed out here", "\u2068Cy\u2069 is playing").wantPlayers("")
	testkit.Want(t, "cookies: the site's, the plain one and Cy's", len(tablet.jar.Cookies(tablet.address())), 3)
}

func TestSlowPageDoesNotUndoTheAddingOfAPlayer(t *testing.T) {
	t.Parallel()
	n := nodetest.OnFile(t).Start()
	for first, want := range map[string]string{"": "", "Bo": "Ada Bo*"} {
		b := newBrowser(n)
		b.open("/")
		if first != "" {
			b.named(first)
		}
		slow := b.now().Get("/daily")
		ada := b.follow(apiCode(n.Player("Ada"))).player()
		b.jar.SetCookies(b.address(), (&http.Response{Header: slow.Header}).Cookies())
		b.open("/me").wantPlayers(want).want(http.StatusOK, ada)
	}
}
