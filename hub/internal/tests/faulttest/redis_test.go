//go:build unix

package faulttest

import (
	"net/http"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestRedisFrozenFor30Seconds(t *testing.T) {
	t.Parallel()
	testkit.OnlyInAll(t, "long fault runs")
	redis := testkit.StartRedis(t)
	f := startFleet(t, 2, "--redis="+redis.URL())
	tr, site := startTrial(f, 2), f.site(0)
	tr.awaitPlay()
	idle := nodetest.Race(racetest.WinOption, site.Player("Ada"))[0]
	freeze(redis.Process, func() {
		thaw := time.After(30 * time.Second)
		wantRetryPage := func(path string) {
			site.Get(path).Want(http.StatusServiceUnavailable, "storage did not answer", "tries again by itself", "</html>")
		}
		wantRetryPage("/")
		f.awaitReadiness(http.StatusServiceUnavailable)
		site.Get("/healthz").Want(http.StatusOK)
		want(t, "the move to send again", idle.Send(`{"type":"move","n":1,"move":"d"}`).Refused("unavailable", "try again").Next, 1)
		for _, path := range []string{"/daily", "/tv", "/r/" + idle.Code, "/r/" + idle.Code + "/tv", "/p/AAAAAAAAAA"} {
			wantRetryPage(path)
		}
		<-thaw
	})
	f.awaitReadiness(http.StatusOK)
	tr.awaitPlay()
	tr.finish()
}

// acrossTwoNodes begins a race between a player on each of two nodes.
func acrossTwoNodes(f *fleet) (ada, bo *nodetest.Client) {
	c := nodetest.Race(racetest.WinOption, f.site(0).Player("Ada"), f.site(1).Player("Bo"))
	return c[0], c[1]
}

func TestNoticeOfAResultIsLost(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	redis := testkit.StartRedis(t)
	f := startFleet(t, 2, "--redis="+redis.URL())
	ada, bo := acrossTwoNodes(f)
	last := len(racetest.WinLine) - 1
	bo.Send("stop").Sync()
	ada.Play(racetest.WinLine[:last]...)

	f.nodes[1].Signal(syscall.SIGSTOP) // so that it cannot subscribe again in time
	redis.Do("CLIENT", "KILL", "TYPE", "pubsub")
	ada.Play(racetest.WinLine[last])
	f.nodes[1].Signal(syscall.SIGCONT)
	want(t, "the result on the other node", result(bo.Phase("finished")), result(ada.Phase("finished")))
}

func TestReplyIsLostAfterTheWrite(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	relay := testkit.StartRelay(t, testkit.StartRedis(t).Addr)
	f := startFleet(t, 1, "--redis=redis://"+relay.Addr)
	c := nodetest.Race(racetest.WinOption, f.site(0).Player("Ada"))[0]
	c.Play("d")
	lost := relay.LoseReply(" 0 d\r\n")
	c.Play("d") // a draw would be legal a second time
	testkit.Receive(t, lost)
	_, moves := readLog(t, f.readStore(), c.Code)
	want(t, "moves stored", len(moves[0]), 2)
}

func TestRacesOnRedisCluster(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	cluster := testkit.Secured(t).StartCluster(t)
	f := startFleet(t, 2, "--redis="+cluster[0].URL())
	tr := startTrial(f, 2)
	ada, bo := acrossTwoNodes(f)
	ada.Play(racetest.WinLine[:100]...)
	for _, master := range cluster {
		master.Do("SCRIPT", "FLUSH")
	}
	ada.Play(racetest.WinLine[100:]...)
	want(t, "the winner, seen from the other node", bo.Send("stop").Phase("finished").Seats[0].Status, "won")
	tr.finish()
	for _, master := range cluster {
		want(t, "a master is without keys", master.Do("DBSIZE") == int64(0), false)
	}
}

// TestSentinelFailover has the master die with no replica in step, and a race's finish on it alone.
func TestSentinelFailover(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	redis := testkit.Secured(t).StartSentinel(t)
	f := startFleet(t, 2, "--redis="+redis.URL())
	ada, bo := acrossTwoNodes(f)
	watcher := f.site(1).Open(ada.Code)
	ada.Play(racetest.WinLine[:30]...)

	redis.Replica.CutOff()
	insist(ada, 31) // until her node gives the replica up
	ada.Play(racetest.WinLine[31:]...)
	f.awaitReadiness(http.StatusOK)
	bo.Send("stop")
	viewers := []*nodetest.Client{ada, bo, watcher}
	for _, c := range viewers {
		c.Phase("finished")
	}
	redis.Master.Stop(os.Kill)
	redis.AwaitFailover()

	for _, c := range viewers {
		c.Await("reset")
		room := c.Await("room").Room
		want(t, "phase", room.Phase, "racing")
		want(t, "the winner's moves", room.Seats[0].N, 30)
	}
	want(t, "the winner's board", ada.Own().N, 30)
	bo.Own()
	f.awaitReadiness(http.StatusOK)
	bo.Play(racetest.WinLine...)
	ada.Send("stop")
	for _, c := range viewers {
		want(t, "the result", result(c.Phase("finished")), result(f.site(0).Room(ada.Code)))
		want(t, "the new winner's place", c.Room.Seats[1].Place, 1)
	}
}

func TestRedisWithItsOwnDefaultsServesOnlyAsAThrowaway(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	storeFlag := "--redis=" + testkit.StartRedis(t, "--appendonly", "no").URL()
	host(t, storeFlag, 1, "CONFIG SET appendonly yes", "serve", "--addr=127.0.0.1:0")
	ada := startFleet(t, 1, storeFlag, "--throwaway-redis").site(0).Player("Ada")
	host(t, storeFlag, 0, ada.ID, "moderate", "find", "Ada")
}
