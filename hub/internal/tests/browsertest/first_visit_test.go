package browsertest

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/static"
)

// noteConnected keeps the time at which the page sent its first message on the last of its sockets.
const noteConnected = `window.WebSocket = class extends WebSocket {
	send(text) {
		window.connectedAt = this.usedAt ? connectedAt : (this.usedAt = performance.now());
		super.send(text);
	}
}`

func TestFirstVisitIsSmallAndFromThisServerAlone(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	host := site.Player("Ada")
	party := host.NewParty(`{"options":{"countdown":0,` + racetest.WinOption + `}}`)
	host.Open(party.Room).Join().Send("ready")
	var mu sync.Mutex
	var requests []string
	address := throughProxy(t, site.URL, func(r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		requests = append(requests, r.URL.Path)
	})
	u := newUser(t, chromium(t), phone)
	u.page.MustEvalOnNewDocument(patient)
	u.page.MustEvalOnNewDocument(noteConnected)
	u.must(proto.NetworkEnable{}.Call(u.page))
	u.must(proto.NetworkEmulateNetworkConditions{Latency: 400, DownloadThroughput: 400_000 / 8, UploadThroughput: 400_000 / 8}.Call(u.page))

	u.open(address + "/p/" + party.Code)
	u.see("#seat-1", "Not ready")
	mu.Lock()
	t.Logf("an invite is connected after %.0f ms, in %d requests", u.eval(`() => connectedAt`).Value.Num(), len(requests))
	if len(requests) > 10 {
		t.Errorf("too many requests:\n%s", strings.Join(requests, "\n"))
	}
	mu.Unlock()

	u.click("#ready")
	u.see(`#own-board[data-n="0"]`)
	loaded := u.eval(`() => {
		const all = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
		return [all.reduce((sum, { transferSize }) => sum + transferSize, 0), all.filter(({ name }) => !name.startsWith(location.origin)).length];
	}`).Value
	bytes, foreign := loaded.Get("0").Int(), loaded.Get("1").Int()
	t.Logf("a first visit takes %d bytes", bytes)
	if bytes < 10_000 || bytes > 60_000 || foreign > 0 {
		t.Errorf("the page took %d bytes, and %d files from elsewhere", bytes, foreign)
	}
}

func TestSocketsOpenBeforeThePagesScriptAndLoseNothing(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	host := site.Player("Ada")
	party := host.NewParty(`{"options":{` + racetest.WinOption + `}}`)
	host.Open(party.Room).Join().Send("ready")
	var sockets atomic.Int64
	held, release := context.WithCancel(t.Context())
	defer release()
	address := throughProxy(t, site.URL, func(r *http.Request) {
		if r.URL.Path == static.Script("party/party") {
			<-held.Done()
		} else if strings.HasSuffix(r.URL.Path, "/ws") {
			sockets.Add(1)
		}
	})
	u := newUser(t, chromium(t), phone)
	u.page.MustEvalOnNewDocument(patient)
	u.must(u.page.Navigate(address + "/p/" + party.Code))
	u.until("both sockets have a message", `() => [...window.earlySockets?.values() ?? []].filter(({ missed }) => missed.length).length === 2`)
	release()
	u.see("#seat-1", "Not ready")
	testkit.Want(t, "sockets", sockets.Load(), 2)
}
