//go:build unix

package faulttest

import (
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// replicaPatience is how long a node waits for a replica that has gone.
const replicaPatience = 5 * time.Second

// rig is a trial on one kind of Redis, with the faults that can befall it, by name.
type rig struct {
	*trial
	t      *testing.T
	random *rand.Rand
	faults map[string]func()
}

// newRig has the faults of nodes, and those of any master.
func newRig(f *fleet, masters func() []*testkit.Redis) *rig {
	r := &rig{t: f.t, trial: startTrial(f, *laneCount), random: rand.New(rand.NewPCG(0, *seed))}
	anyMaster := func() *testkit.Redis { return masters()[r.random.IntN(len(masters()))] }
	r.faults = map[string]func(){
		"SIGKILL of a node": func() { f.restart(r.anyNode(), os.Kill) },
		"SIGKILL of every node": func() {
			for _, process := range f.nodes {
				process.Signal(os.Kill)
			}
			for i := range f.nodes {
				f.restart(i, os.Kill)
			}
		},
		"SIGTERM of a node": func() { want(r.t, "exit status", f.restart(r.anyNode(), syscall.SIGTERM), 0) },
		"a node frozen":     func() { freeze(f.nodes[r.anyNode()], r.aWhile) },
		"Redis frozen":      func() { freeze(anyMaster().Process, r.aWhile) },
		"scripts flushed":   func() { anyMaster().Do("SCRIPT", "FLUSH") },
		"pub/sub cut":       func() { anyMaster().Do("CLIENT", "KILL", "TYPE", "pubsub") },
	}
	r.awaitPlay()
	return r
}

func (r *rig) anyNode() int { return r.random.IntN(len(r.fleet.nodes)) }

func (r *rig) aWhile() { r.pause(time.Duration(100+r.random.IntN(1400)) * time.Millisecond) }

func freeze(process *testkit.Process, meanwhile func()) {
	process.Signal(syscall.SIGSTOP)
	defer process.Signal(syscall.SIGCONT)
	meanwhile()
}

// pair is a master and its replica.
type pair struct {
	master, replica *testkit.Redis
	// promote waits for no write to be replicated. rejoin restarts whichever is the replica by then.
	promote, rejoin func()
}

// addFailovers has games go on while one of a pair is still frozen, dead or deposed.
func (r *rig) addFailovers(anyPair func() pair) {
	for name, fault := range map[string]func(pair){
		"a master frozen, and a failover":     func(p pair) { p.master.Signal(syscall.SIGSTOP); p.promote() },
		"SIGKILL of a master, and a failover": func(p pair) { p.master.Signal(os.Kill); p.promote() },
		"a failover from a master that runs":  func(p pair) { p.promote() },
		"SIGKILL of a replica":                func(p pair) { p.replica.Stop(os.Kill); r.pause(replicaPatience) },
		"SIGKILL of a master whose replica lags, and a failover": func(p pair) {
			defer p.replica.CutOff()()
			r.aWhile()
			p.master.Signal(os.Kill)
			p.promote()
		},
	} {
		r.faults[name] = func() {
			p := anyPair()
			fault(p)
			r.fleet.awaitReadiness(http.StatusOK)
			r.awaitPlay()
			p.rejoin()
		}
	}
	r.faults["a replica frozen"] = func() { freeze(anyPair().replica.Process, r.aWhile) }
}

// reshard moves the slots of the rooms in play, of the keys that all share, and of some others.
func (r *rig) reshard(redis *testkit.ReplicatedCluster) {
	keys := []string{"canfield:format", "canfield:v1:set:{nodes}"}
	for code := range r.inPlay.Range {
		keys = append(keys, logKey(code.(string)))
	}
	for _, master := range slices.Repeat(redis.Cluster, 3) {
		keys = append(keys, master.Do("RANDOMKEY").(string))
	}
	handovers := redis.HandOverAll(keys...)
	r.aWhile()
	for _, h := range handovers {
		h.MoveKeys()
	}
	r.aWhile()
	for _, h := range handovers {
		h.Finish(redis.Replicas...)
	}
}

// onOneRedis has three nodes, each with its own way to a durable Redis.
func onOneRedis(t *testing.T) *rig {
	redis := testkit.StartRedis(t, "--appendonly", "yes", "--appendfsync", "always")
	shared := testkit.StartRelay(t, redis.Addr)
	f := &fleet{t: t, storeFlag: "--redis=redis://" + shared.Addr}
	for range 3 {
		f.ways = append(f.ways, testkit.StartRelay(t, shared.Addr))
	}
	r := newRig(f.launch(len(f.ways)), func() []*testkit.Redis { return []*testkit.Redis{redis} })
	r.faults["SIGKILL of Redis"] = func() {
		shared.PointAt("")
		redis.Stop(os.Kill)
		f.awaitReadiness(http.StatusServiceUnavailable)
		redis.Start()
		shared.PointAt(redis.Addr)
	}
	r.faults["Redis out of memory"] = func() {
		redis.Do("CONFIG", "SET", "maxmemory", 1)
		f.awaitReadiness(http.StatusServiceUnavailable)
		r.awaitMore("answers of unavailable", &r.unavailable, 1)
		redis.Do("CONFIG", "SET", "maxmemory", 0)
	}
	r.faults["a write's reply lost"] = func() { testkit.Receive(t, shared.LoseReply("evalsha")) }
	r.faults["a node cut off from Redis"] = func() {
		i := r.anyNode()
		defer f.ways[i].Split()()
		f.awaitNode(i, http.StatusServiceUnavailable)
		r.aWhile()
	}
	r.faults["a node's pub/sub silent"] = func() {
		i := r.anyNode()
		f.ways[i].Deaf.Store(true)
		defer f.ways[i].Deaf.Store(false)
		f.awaitNode(i, http.StatusServiceUnavailable)
	}
	return r
}

// onSentinel has two nodes behind the documented nginx.
func onSentinel(t *testing.T) *rig {
	redis := testkit.Setup{}.StartSentinel(t)
	f := startFleet(t, 2, "--redis="+redis.URL())
	f.fronts = []*testkit.Relay{testkit.StartRelay(t, f.addr(0)), testkit.StartRelay(t, f.addr(1))}
	_, proxy := startNginx(t, nil, f.fronts[0].Addr, f.fronts[1].Addr)
	f.proxy = proxy.URL
	r := newRig(f, func() []*testkit.Redis { return []*testkit.Redis{redis.Master} })
	r.addFailovers(func() pair { return pair{redis.Master, redis.Replica, redis.Promote, redis.Rejoin} })
	r.faults["a node frozen until pages have gone round it"] = func() {
		awaitPages(proxy)
		freeze(f.nodes[r.anyNode()], func() { awaitPages(proxy) })
	}
	return r
}

// awaitPages waits until pages load one after another.
func awaitPages(site nodetest.Site) {
	loaded := 0
	testkit.Eventually(site.T, "pages load", func() bool {
		if loaded++; site.Get("/how-to-play").Status != http.StatusOK {
			loaded = 0
		}
		return loaded == 10
	})
}

// onCluster has three nodes on three masters, each with a replica.
func onCluster(t *testing.T) *rig {
	redis := testkit.StartReplicatedCluster(t)
	r := newRig(startFleet(t, 3, "--redis="+redis.URL()), func() []*testkit.Redis { return redis.Cluster })
	r.addFailovers(func() pair {
		i := r.random.IntN(len(redis.Cluster))
		return pair{redis.Cluster[i], redis.Replicas[i], func() { redis.Promote(i) }, func() { redis.Rejoin(i) }}
	})
	r.faults["a master and its replica change places"] = func() { redis.Swap(r.random.IntN(len(redis.Cluster))) }
	r.faults["a reshard"] = func() { r.reshard(redis) }
	r.faults["a master cut off"] = func() {
		defer redis.Cluster[r.random.IntN(len(redis.Cluster))].Front.Split()()
		r.aWhile()
		r.aWhile()
	}
	r.faults["the servers' clocks set apart"] = func() {
		for _, server := range slices.Concat(redis.Cluster, redis.Replicas) {
			server.Front.Skew.Store(r.random.Int64N(11) - 5)
		}
	}
	return r
}
