//go:build unix

package faulttest

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var (
	faultCount = flag.Int("faults", len(faults), "how many faults TestSeededFaults causes")
	laneCount  = flag.Int("races", 6, "how many races TestSeededFaults runs at once")
	seed       = flag.Uint64("seed", 1, "chooses the faults, their order and the players' moves")
)

// rig is a trial whose nodes reach a durable Redis through a relay.
type rig struct {
	*trial
	t      *testing.T
	redis  *testkit.Redis
	relay  *testkit.Relay
	random *rand.Rand
}

func startRig(t *testing.T, nodes, lanes int) *rig {
	r := &rig{t: t, redis: testkit.StartRedis(t, "--appendonly", "yes", "--appendfsync", "always"), random: rand.New(rand.NewPCG(0, *seed))}
	r.relay = testkit.StartRelay(t, r.redis.Addr)
	r.trial = startTrial(startFleet(t, nodes, "--redis=redis://"+r.relay.Addr), lanes)
	r.awaitPlay()
	return r
}

func (r *rig) anyNode() int { return r.random.IntN(len(r.fleet.nodes)) }

func (r *rig) freeze(process *testkit.Process) {
	process.Signal(syscall.SIGSTOP)
	r.pause(time.Duration(100+r.random.IntN(1400)) * time.Millisecond)
	process.Signal(syscall.SIGCONT)
}

var faults = []struct {
	name  string
	cause func(*rig)
}{
	{"SIGKILL of a node", func(r *rig) { r.fleet.restart(r.anyNode(), os.Kill) }},
	{"SIGKILL of every node", func(r *rig) {
		for _, process := range r.fleet.nodes {
			process.Signal(os.Kill)
		}
		for i := range r.fleet.nodes {
			r.fleet.restart(i, os.Kill)
		}
	}},
	{"SIGTERM of a node", func(r *rig) { want(r.t, "exit status", r.fleet.restart(r.anyNode(), syscall.SIGTERM), 0) }},
	{"a node frozen", func(r *rig) { r.freeze(r.fleet.nodes[r.anyNode()]) }},
	{"Redis frozen", func(r *rig) { r.freeze(r.redis.Process) }},
	{"SIGKILL of Redis", func(r *rig) {
		r.relay.PointAt("")
		r.redis.Stop(os.Kill)
		r.fleet.awaitReadiness(http.StatusServiceUnavailable)
		r.redis.Start()
		r.relay.PointAt(r.redis.Addr)
	}},
	{"Redis out of memory", func(r *rig) {
		r.redis.Do("CONFIG", "SET", "maxmemory", 1)
		r.fleet.awaitReadiness(http.StatusServiceUnavailable)
		r.awaitMore("answers of unavailable", &r.unavailable, 1)
		r.redis.Do("CONFIG", "SET", "maxmemory", 0)
	}},
	{"scripts flushed", func(r *rig) { r.redis.Do("SCRIPT", "FLUSH") }},
	{"pub/sub cut", func(r *rig) { r.redis.Do("CLIENT", "KILL", "TYPE", "pubsub") }},
	{"a write's reply lost", func(r *rig) { testkit.Receive(r.t, r.relay.LoseReply("evalsha")) }},
}

// TestSeededFaults causes each fault in turn, in a seeded order, while races and a party run.
func TestSeededFaults(t *testing.T) {
	t.Parallel()
	r, caused := startRig(t, 3, *laneCount), map[string]int{}
	r.lanes.Go(func() { r.runParty(rand.New(rand.NewPCG(*seed, math.MaxUint64))) })
	for left := *faultCount; left > 0 && r.ctx.Err() == nil; left -= len(faults) {
		for _, i := range r.random.Perm(len(faults))[:min(left, len(faults))] {
			faults[i].cause(r)
			caused[faults[i].name]++
			r.fleet.awaitReadiness(http.StatusOK)
			r.awaitMore("answered moves", &r.answers, int64(*laneCount*(10+r.random.IntN(30))))
		}
	}
	t.Logf("seed %d, %d faults: %v", *seed, *faultCount, caused)
	r.finish()
	r.checkParty()
}

// TestPlantedBugIsCaught shows that a trial fails when it should.
func TestPlantedBugIsCaught(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	f := (&fleet{t: t, storeFlag: onRedis(t), flaw: answersFirst}).launch(1)
	tr := startTrial(f, 2)
	tr.awaitPlay()
	testkit.Must(t, context.Cause(tr.ctx)) // the bug does not show by itself
	kills := 0
	for ; kills < 50 && tr.ctx.Err() == nil; kills++ {
		f.restart(0, os.Kill)
		tr.awaitPlay()
	}
	testkit.WantError(t, context.Cause(tr.ctx), lostMove)
	t.Logf("after %d kills: %v", kills, context.Cause(tr.ctx))
}
