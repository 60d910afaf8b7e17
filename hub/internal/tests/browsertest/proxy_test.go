package browsertest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// throughProxy is the address of a proxy that changes each request to a site.
func throughProxy(t *testing.T, site string, change func(*http.Request)) string {
	proxy := httputil.NewSingleHostReverseProxy(partstest.Got(url.Parse(site))(t))
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		change(r)
		proxy.ServeHTTP(w, r)
	})
}

func serve(t *testing.T, handle http.HandlerFunc) (address string) {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func TestPageNamesAProxyThatDropsTheUpgrade(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	address := throughProxy(t, site.URL, func(r *http.Request) {
		if !mended.Load() {
			r.Header.Del("Upgrade")
		}
	})
	u, code := newUser(t, chromium(t), phone), site.Player("Ada").NewRoom("{"+racetest.WinOption+"}")
	for _, path := range []string{"/r/" + code + "/tv", "/r/" + code} {
		u.open(address + path)
		u.see("#offline:not([hidden])", "a proxy or firewall blocks", "Try another network")
	}
	mended.Store(true)
	u.until("the notice has gone", `() => document.querySelector("#offline").hidden`)
	u.expectLogged("WebSocket")
}

func TestPageNamesTheLimitThatKeepsItsSocketShut(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime, func(c *node.Config) { c.NoRateLimits = false })
	code := site.Player("Ada").NewRoom("{" + racetest.WinOption + "}")
	var release func()
	for closed, err := site.Parts.Meter.OpenSocket("127.0.0.1"); err == nil; closed, err = site.Parts.Meter.OpenSocket("127.0.0.1") {
		release = closed
	}
	u := newUser(t, chromium(t), desktop)
	u.open(site.URL + "/r/" + code)
	u.see("#offline:not([hidden])", "Not connected. Too many open sockets", "Trying again")
	release()
	u.until("the notice has gone", `() => document.querySelector("#offline").hidden`)
	u.expectLogged("429")
}

func TestPageStopsAskingForAPartThatIsGone(t *testing.T) {
	t.Parallel()
	var asked atomic.Int64
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	u := newUser(t, chromium(t), desktop)
	u.open(throughProxy(t, site.URL, func(r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/parts/") {
			asked.Add(1)
			r.URL.Path = "/parts/gone"
		}
	}) + "/daily")
	u.see("main", "This is gone. Reload the page")
	testkit.Want(t, "parts that are still asked for", u.has("[data-live]"), false)
	u.expectLogged("status of 404")
}
