package promisetest

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var roomInPath = regexp.MustCompile(`^/r/\w+`)

func (s *scene) checkAPI(ask, want []string) {
	s.startNode(nodetest.OnFile(s))
	s.request(s.ada, ask, want)
}

func (s *scene) checkAnyone(ask, want []string) {
	s.startNode(nodetest.OnFile(s))
	s.request(s.site, ask, want)
}

func (s *scene) checkPage(ask, want []string) {
	s.startNode(nodetest.OnFile(s))
	cookie, _, _ := strings.Cut(s.site.Get("/").Want(http.StatusOK).Header.Get("Set-Cookie"), ";")
	s.ada = s.site.With("Cookie", cookie)
	s.request(s.ada, ask, want)
}

func (s *scene) checkMonitor(ask, want []string) {
	addr := testkit.FreeAddr(s)
	s.serve("--metrics-addr", addr)
	s.request(nodetest.Site{T: s.T, URL: "http://" + addr}, ask, want)
}

func (s *scene) request(from nodetest.Site, ask, want []string) {
	if strings.HasPrefix(ask[0], "{") { // a situation that the path does not name
		s.fill(ask[:1])
		ask = ask[1:]
	}
	s.understand((len(ask) == 2 || len(ask) == 3) && len(want) > 0)
	ask = s.fill(ask)
	answer := from.Call(ask[0], ask[1], strings.Join(ask[2:], ""))
	media, _, _ := strings.Cut(answer.Header.Get("Content-Type"), ";")
	to := roomInPath.ReplaceAllString(answer.Header.Get("Location"), "/r/CODE")
	to, _, _ = strings.Cut(to, "#")

	found := factsOf(answer.Body)
	found[strconv.Itoa(answer.Status)], found[media], found["to="+to] = true, true, true
	if media == "text/html" {
		answer.Body = to
	}
	s.expect(found, want, fmt.Sprintf("%d %s %s", answer.Status, media, answer.Body))
}
