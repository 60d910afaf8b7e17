package hub_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub"
	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRetentionDeletesOnlyOldFinishedRaces(t *testing.T) {
	const day = 24 * time.Hour
	w := nodetest.OnFile(t)
	w.Clock = clockwork.NewFakeClockAt(time.Now().Add(-10 * day))
	past := w.Start()
	ada := past.Player("Ada")
	var old protocol.Room
	ada.Post("/api/v1/daily/double", "").Want(http.StatusOK).Into(&old)
	ada.Open(old.Code).Send("ready").Send("stop").Sync()
	unfinished := nodetest.Race(`"seed":"any"`, ada)[0]
	w.Clock.Advance(9 * day)
	recent := nodetest.Race(`"seed":"any"`, ada)[0].Send("stop").Sync()
	beats := past.Lease.Beats()
	w.PassUntil(time.Second, "the time that it has run is stored", func() bool { return past.Lease.Beats() > beats+1 })
	past.Stop()

	var data bytes.Buffer
	config := hub.Config{DataDir: t.TempDir(), Retention: 7 * day, NoRateLimits: true}
	testkit.Must(t, backup.Export(t.Context(), w.Store(), &data))
	testkit.Must(t, hub.Import(t.Context(), config, &data))
	h, err := hub.New(t.Context(), config)
	testkit.Must(t, err)
	defer h.Close()
	server := httptest.NewServer(h)
	defer server.Close()

	ada.URL = server.URL
	testkit.Eventually(t, "the old race is gone", func() bool { return ada.Get("/api/v1/rooms/"+old.Code).Status == http.StatusNotFound })
	ada.Get("/api/v1/rooms/"+recent.Code).Want(http.StatusOK, `"phase":"finished"`)
	ada.Get("/api/v1/rooms/"+unfinished.Code).Want(http.StatusOK, `"phase":"racing"`)
	ada.Get("/api/v1/daily/double/"+old.Day).Want(http.StatusOK, `"name":"Ada"`)
}
