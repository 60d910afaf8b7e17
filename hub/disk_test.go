//go:build unix

package hub_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"

	"github.com/canfield-race/canfield/hub"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func serveFile(t *testing.T, dir string) (site nodetest.Site, stop func()) {
	h, err := hub.New(t.Context(), hub.Config{DataDir: dir, NoRateLimits: true, Logger: slog.New(slog.DiscardHandler)})
	testkit.Must(t, err)
	server := httptest.NewServer(h)
	stop = sync.OnceFunc(func() {
		server.Close()
		testkit.Must(t, h.Close())
	})
	t.Cleanup(stop)
	return nodetest.Site{T: t, URL: server.URL}, stop
}

// The limit on a file's size is the whole process's, so this test takes one of its own.
func TestFullDiskIsNotReadyUntilItHasRoom(t *testing.T) {
	if alone := "-test.run=^" + t.Name() + "$"; !slices.Equal(os.Args[1:], []string{alone}) {
		if output, err := exec.CommandContext(t.Context(), os.Args[0], alone).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return
	}
	site, _ := serveFile(t, testkit.ShortDir(t))
	c := nodetest.Race(racetest.WinOption, site.Player("Ada"))[0]
	var usual syscall.Rlimit
	testkit.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 600 << 10, Max: usual.Max}))
	makeRoom := func() { testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
	defer makeRoom()

	refused := 0
	for n := 1; refused == 0; n++ {
		m := c.Send(`{"type":"move","n":%d,"move":"d"}`, n).Next()
		for m.Type != "board" && m.Type != "error" {
			m = c.Next()
		}
		if m.Type == "error" {
			testkit.Want(t, "the refusal", m.Code, "unavailable")
			refused = n
		}
	}
	site.Get("/readyz").Want(http.StatusServiceUnavailable)
	makeRoom()
	testkit.Eventually(t, "the node is ready again", func() bool { return site.Get("/readyz").Status == http.StatusOK })
	testkit.Want(t, "the next move", c.Play("d").N, refused)
}

func TestDeletedPlayersNameAndChatLeaveTheFile(t *testing.T) {
	dir := testkit.ShortDir(t)
	site, stop := serveFile(t, dir)
	ada, bo := site.Player("Rumpelstiltskin"), site.Player("Bartholomew")
	party := ada.NewParty(`{}`)
	bo.JoinParty(party.Code)
	racers := nodetest.Race(racetest.WinOption, ada, bo)
	for _, c := range []*nodetest.Client{racers[0], ada.Open(party.Room)} {
		c.Send(`{"type":"chat","text":"straw into gold"}`).Sync()
	}
	for _, c := range racers {
		c.Play(racetest.WinLine[:10]...)
		c.Send("stop").Sync()
	}
	holds := func(text string) bool {
		data, err := os.ReadFile(filepath.Join(dir, "canfield.db"))
		testkit.Must(t, err)
		return bytes.Contains(data, []byte(text))
	}
	testkit.Want(t, "both are stored", holds("Rumpelstiltskin") && holds("straw into gold"), true)
	ada.Call(http.MethodDelete, "/api/v1/players/me", "").Want(http.StatusNoContent)
	stop()
	testkit.Want(t, "the name, the chat and another's name", [3]bool{holds("Rumpelstiltskin"), holds("straw into gold"), holds("Bartholomew")}, [3]bool{false, false, true})
}
