//go:build unix

package faulttest

import (
	"fmt"
	"net/http"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func logKey(code string) string { return "canfield:v1:log:{room/" + code + "}" }

// insist sends the winning line's nth move until it is answered.
func insist(c *nodetest.Client, n int) {
	testkit.Eventually(c.T, "the move is answered", func() bool {
		for c.Send(`{"type":"move","n":%d,"move":%q}`, n, racetest.WinLine[n-1]); ; {
			if m := c.Next(); m.Type == "error" {
				return false
			} else if m.Type == "board" && m.N == n {
				return true
			}
		}
	})
	c.Sync() // one that was sent again can be answered twice
}

// awaitHeard waits until both nodes have subscribed to a room on a master.
func awaitHeard(master *testkit.Redis, count, code string) {
	master.Await(fmt.Sprint([]any{logKey(code), 2}), "PUBSUB", count, logKey(code))
}

// TestClusterMasterFails logs how soon games go on, which depends on the machine.
func TestClusterMasterFails(t *testing.T) {
	t.Parallel()
	testkit.OnlyInAll(t, "long fault runs")
	for name, c := range map[string]struct {
		stop os.Signal
		of   string
	}{
		"frozen, with the clock":  {syscall.SIGSTOP, "canfield:format"},
		"frozen, with the leases": {syscall.SIGSTOP, "canfield:v1:set:{nodes}"},
		"killed, with the clock":  {os.Kill, "canfield:format"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			takeTurn(t)
			redis := testkit.StartReplicatedCluster(t)
			f, victim := startFleet(t, 2, "--redis="+redis.URL()), redis.Holder(c.of)
			races := map[bool][2]*nodetest.Client{} // by whether the victim has them
			for len(races) < 2 {
				ada, bo := acrossTwoNodes(f)
				races[redis.Holder(logKey(ada.Code)) == victim] = [2]*nodetest.Client{ada, bo}
			}
			hit, spared := races[true], races[false]
			redis.Cluster[victim].Signal(c.stop)

			hit[0].Send(`{"type":"move","n":1,"move":%q}`, racetest.WinLine[0])
			spared[0].Play(racetest.WinLine[:50]...)
			hit[0].Refused("unavailable", "try again")
			spared[0].Play(racetest.WinLine[50:100]...)
			spared[1].Await("progress", func(m nodetest.Message) bool { return m.N == 100 })

			redis.Promote(victim)
			promoted := time.Now()
			insist(hit[0], 1)
			t.Logf("the game went on %v after the promotion", time.Since(promoted).Round(time.Millisecond))
			awaitHeard(redis.Cluster[victim], "SHARDNUMSUB", hit[0].Code)
			f.awaitReadiness(http.StatusOK)
			hit[0].Play(racetest.WinLine[1:]...)
			want(t, "status", hit[1].Send("stop").Phase("finished").Seats[0].Status, "won")
		})
	}
}

func TestNodesHearTheNewMasterWhileTheOldIsFrozen(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	redis := testkit.Setup{}.StartSentinel(t)
	f := startFleet(t, 2, "--redis="+redis.URL())
	ada, bo := acrossTwoNodes(f)
	redis.Master.Signal(syscall.SIGSTOP)
	redis.Promote()
	promoted := time.Now()
	awaitHeard(redis.Master, "NUMSUB", ada.Code)
	t.Logf("both nodes had subscribed again %v after the promotion", time.Since(promoted).Round(time.Millisecond))
	insist(ada, 1)
	bo.Await("progress", func(m nodetest.Message) bool { return m.N == 1 })
	f.awaitReadiness(http.StatusOK)
}

func TestClusterWhoseClocksDifferHasOneSteadyClock(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	redis := testkit.StartReplicatedCluster(t)
	for i, master := range redis.Cluster {
		master.Front.Skew.Store(int64(i) * 3600)
	}
	f := startFleet(t, 2, "--redis="+redis.URL())
	ada, bo := acrossTwoNodes(f)
	asked := func() (times int) {
		for _, master := range redis.Cluster {
			times += master.Calls("time")
		}
		return times
	}
	var clocks [2]reading
	before := asked()
	testkit.Eventually(t, "each node has asked the time thrice", func() bool {
		for i, c := range []*nodetest.Client{ada, bo} {
			from := time.Now()
			testkit.Must(t, clocks[i].follow(reading{c.Send(protocol.Ping).Await("pong").Now, from, time.Now()}))
		}
		return asked() >= before+6
	})
	want(t, "the hours between the nodes", (time.Duration(clocks[0].now-clocks[1].now) * time.Millisecond).Round(time.Hour), 0)
}
