package metrics

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func get(h http.Handler, path string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	return answer
}

func wantLines(t *testing.T, r *Registry, lines ...string) {
	t.Helper()
	page := get(r, "/metrics").Body.String()
	for _, line := range lines {
		if !strings.Contains(page, "\n"+line+"\n") {
			t.Fatalf("no line %s in\n%s", line, page)
		}
	}
}

func TestGaugeIsReadWhenAskedForAndBelongsToOneNode(t *testing.T) {
	r, other, rooms := New(), New(), 1
	r.Gauge("rooms", "Rooms in memory.", func() int { return rooms })
	other.Gauge("rooms", "Rooms in memory.", func() int { return 7 })
	wantLines(t, r, "rooms 1", "# TYPE go_goroutines gauge")
	rooms = 2
	wantLines(t, r, "rooms 2")
	wantLines(t, other, "rooms 7")
}

func TestRequestsAreTimedByStatusAlone(t *testing.T) {
	r := New()
	synctest.Test(t, func(t *testing.T) {
		timed := r.Requests(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(2 * time.Second)
			w.WriteHeader(http.StatusNotFound)
		}))
		for i := range 2 {
			testkit.Want(t, "the status", get(timed, fmt.Sprint("/rooms/", i)).Code, http.StatusNotFound)
		}
	})
	wantLines(t, r, `canfield_http_request_seconds_count{code="404"} 2`, `canfield_http_request_seconds_sum{code="404"} 4`)
}

func TestAppendsAreCountedByOutcome(t *testing.T) {
	r := New()
	s := r.Appends(storetest.File(t, t.TempDir()))
	add := func(log, entry string) error { return s.Append(t.Context(), log, store.Head{}, []byte(entry)) }
	for _, log := range []string{"a", "b", "c"} {
		testkit.Must(t, add(log, "first"))
	}
	for _, log := range []string{"a", "b"} {
		testkit.Want(t, "the error", add(log, "second"), store.ErrConflict)
	}
	testkit.Must(t, s.Close())
	testkit.Want(t, "the error", add("d", "first"), context.Canceled)
	for outcome, count := range map[string]int{"stored": 3, "conflict": 2, "failed": 1} {
		wantLines(t, r, fmt.Sprintf("canfield_append_seconds_count{outcome=%q} %d", outcome, count))
	}
}
