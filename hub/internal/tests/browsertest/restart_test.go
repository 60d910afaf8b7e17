package browsertest

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// restartable is a site behind a proxy that answers 404 while it has no server.
type restartable struct {
	*slowLine
	down, upgraded atomic.Bool
	// refused counts the plain requests that met no server.
	refused atomic.Int64
}

func newRestartable(t *testing.T, site string) *restartable {
	s, proxy := new(restartable), httputil.NewSingleHostReverseProxy(partstest.Got(url.Parse(site))(t))
	proxy.ModifyResponse = func(answer *http.Response) error {
		if s.upgraded.Load() {
			answer.Header.Set("Canfield-Version", "newer")
		}
		return nil
	}
	s.slowLine = newSlowLine(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if !s.down.Load() {
			proxy.ServeHTTP(w, r)
			return
		}
		if r.Header.Get("Upgrade") == "" {
			s.refused.Add(1)
		}
		http.NotFound(w, r)
	}))
	return s
}

func TestPagesOutlastAProxysNotFound(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	code := site.Player("Ada").NewParty("").Code
	for _, path := range []string{"/p/" + code, "/p/" + code + "/tv", "/daily"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			front, u := newRestartable(t, site.URL), newUser(t, chromium(t), desktop)
			u.open(front.url + path)
			u.eval(`() => { window.same = true }`)
			front.down.Store(true)
			front.cut()
			testkit.Eventually(t, "the page keeps asking", func() bool { return front.refused.Load() >= 3 })
			front.down.Store(false)
			u.until("the same page is back", `() => window.same && (document.querySelector("#offline")?.hidden ?? document.querySelector("[data-live]"))`)
			u.expectLogged("127.0.0.1")
		})
	}
}

func TestFormWaitsOnItsPageWhileTheServerIsOutOfReach(t *testing.T) {
	t.Parallel()
	front, u := newRestartable(t, nodetest.OnFile(t).Start().URL), newUser(t, chromium(t), phone)
	u.practise(front.url).play("d")
	front.down.Store(true)
	u.click(`[data-open="again"]`)
	u.click("#restart")
	u.sawToast("The server did not answer")
	u.see("#again[open]")
	front.down.Store(false)
	u.click("#restart")
	u.atTable(rules.Double, racetest.WinSeed)
	u.expectLogged("status of 404")
}

func TestPageOfAnOlderVersionReloadsOnceItsGameAndItsTypingAreOver(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	front, u := newRestartable(t, site.URL), newUser(t, chromium(t), desktop)
	u.hostParty(nodetest.Site{T: t, URL: front.url}, "")
	u.click("#add-bot button")
	u.see("#seat-1")
	u.click("#chat-opener")
	u.fill("#say input", "half a li")
	u.eval(`() => { window.same = true; addEventListener("outdated", () => (window.outdated = true)) }`)
	front.upgraded.Store(true)
	front.cut()
	u.until("the page knows", `() => window.outdated`)
	u.click("#ready")
	p := u.atTable(rules.Double, racetest.WinSeed)
	u.eval(`() => { document.querySelector("#say input").value = "" }`)
	p.play("d", "d")
	testkit.Want(t, "the page is the same", u.eval(`() => window.same`).Value.Bool(), true)
	u.stop()
	u.until("the page is new", `() => !window.same`)
	u.see("#party-head")
	u.expectLogged("WebSocket")
}
