//go:build unix

package faulttest

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// replaceFlawed starts the real binary once a flawed node has died.
func (f *fleet) replaceFlawed() {
	f.flaw = ""
	want(f.t, "exit status", f.restart(0, syscall.Signal(0)), -1)
}

func TestKillBetweenStoringAndAnswering(t *testing.T) {
	onEachStore(t, func(t *testing.T, storeFlag string) {
		takeTurn(t)
		f := (&fleet{t: t, storeFlag: storeFlag, flaw: diesAfterStoring}).launch(1)
		before := nodetest.Race(racetest.WinOption, f.site(0).Player("Ada"))[0]
		before.Play(racetest.WinLine[:19]...)
		const twentieth = `{"type":"move","n":20,"move":%q}`
		before.Send(twentieth, racetest.WinLine[19]).Closed()
		want(t, "the move was answered", strings.Contains(before.Seen[len(before.Seen)-1].Raw, `"n":20`), false)

		f.replaceFlawed()
		after := before.At(f.site(0)).Open(before.Code)
		want(t, "moves stored", after.Own().N, 20)
		want(t, "moves after sending it again", after.Send(twentieth, racetest.WinLine[19]).Own().N, 20)
		after.Play(racetest.WinLine[20:]...)
		want(t, "status", after.Phase("finished").Seats[0].Status, "won")
	})
}

func TestKillBetweenAResultAndItsLeaderboardEntry(t *testing.T) {
	onEachStore(t, func(t *testing.T, storeFlag string) {
		f := (&fleet{t: t, storeFlag: storeFlag, flaw: diesAfterResult}).launch(1)
		ada := f.site(0).Player("Ada")
		var room protocol.Room
		ada.Post("/api/v1/daily/double", "").Want(http.StatusOK).Into(&room)
		c := ada.Open(room.Code).Send("ready")
		c.Own()
		c.Play("d", "d")
		c.Send("stop").Closed()

		f.replaceFlawed()
		s := f.awaitCounted(room) // with nobody asking for the room
		checkCountedOnce(t, s, ada.At(f.site(0)).Room(room.Code))
		f.site(0).Get("/api/v1/daily/double/"+room.Day).Want(http.StatusOK, `"name":"Ada"`)
	})
}

func TestKillsOnTheFileStore(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	f := startFleet(t, 1, onFile(t))
	tr := startTrial(f, 2)
	for range 5 {
		tr.awaitPlay()
		f.restart(0, os.Kill)
	}
	tr.finish()
}

// TestRollingRestart logs the longest interruption, which depends on the machine.
func TestRollingRestart(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	f := startFleet(t, 3, onRedis(t))
	tr := startTrial(f, *laneCount)
	code := f.site(0).Player("Ada").NewRoom(`{"seed":"any"}`)
	for i := range f.nodes {
		tr.awaitMore("answered moves", &tr.answers, int64(*laneCount*50))
		watcher := f.site(i).Open(code)
		f.nodes[i].Signal(syscall.SIGTERM)
		want(t, "close code", watcher.Closed(), socket.Restart)
		want(t, "exit status", f.restart(i, syscall.Signal(0)), 0)
	}
	tr.finish()
	t.Logf("%d sockets were closed with service restart", tr.restartNotices.Load())
}

// TestFullDisk limits the size of the node's files, which needs no privileges.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	f := startFleet(t, 1, onFile(t))
	f.nodes[0].Stop(os.Kill)
	limited := exec.Command("/bin/sh", append([]string{"-c", `ulimit -f 1200 && exec "$@"`, "sh"}, f.command(0).Args...)...)
	process, match, err := testkit.StartProcess(t, testkit.Welcome, limited)
	testkit.Must(t, err)
	c := nodetest.Race(racetest.WinOption, nodetest.Site{T: t, URL: match[1]}.Player("Ada"))[0]
	answered := 0
	for m := (nodetest.Message{}); m.Type != "error"; {
		c.Send(`{"type":"move","n":%d,"move":"d"}`, answered+1)
		for m = c.Next(); m.Type != "board" && m.Type != "error"; {
			m = c.Next()
		}
		if m.Type == "board" {
			answered = m.N
		}
	}
	want(t, "the refusal", c.Seen[len(c.Seen)-1].Code, "unavailable")
	testkit.Eventually(t, "the log names the cause", func() bool { return strings.Contains(process.Output(), "the disk is full") })
	c.Get("/healthz").Want(http.StatusOK)

	process.Stop(os.Kill)
	f.start(0)
	again := c.At(f.site(0)).Open(c.Code)
	want(t, "moves stored", again.Own().N, answered)
	again.Play("d")
}
