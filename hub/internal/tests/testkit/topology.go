package testkit

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

const (
	clusterEnabled = "cluster-enabled yes"
	clusterSlots   = 16384
	masterName     = "canfield"
)

func (s Setup) first() Setup {
	s.Hosts = s.FirstHosts
	return s
}

// Cluster is the masters of a Redis Cluster.
type Cluster []*Redis

const usualMasters = 3

// StartCluster starts one of three masters.
func (s Setup) StartCluster(t testing.TB) Cluster {
	t.Helper()
	return s.StartClusterOf(t, usualMasters)
}

// StartClusterOf takes extra lines of configuration, and returns once every master serves its slots.
func (s Setup) StartClusterOf(t testing.TB, masters int, config ...string) Cluster {
	t.Helper()
	config = append(config, clusterEnabled)
	c := Cluster{s.first().StartRedis(t, config...)}
	for len(c) < masters {
		c = append(c, s.StartRedis(t, config...))
	}
	c.form()
	return c
}

func (c Cluster) form() {
	for i, master := range c {
		master.Do("CLUSTER", "ADDSLOTSRANGE", i*clusterSlots/len(c), (i+1)*clusterSlots/len(c)-1)
		master.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		master.meet(c[:i]...)
	}
	for _, master := range c {
		master.Await("cluster_state:ok", "CLUSTER", "INFO")
	}
}

func (r *Redis) meet(others ...*Redis) {
	busPort := r.Do("CONFIG", "GET", "cluster-port").([]any)[1]
	for _, other := range others {
		other.Do("CLUSTER", "MEET", "127.0.0.1", r.port(), busPort)
	}
}

// URL names the first master and the last.
func (c Cluster) URL() string { return c[0].urlWith(url.Values{"addr": {c[len(c)-1].Addr}}) }

// StartReplica returns once a new replica is in step.
func (r *Redis) StartReplica() *Redis {
	replica := r.setup.StartRedis(r.t, "replicaof 127.0.0.1 "+r.port())
	r.AwaitReplica(replica)
	return replica
}

// AwaitReplica waits until one has its first copy, and its master knows that.
func (r *Redis) AwaitReplica(replica *Redis) {
	replica.Await("master_link_status:up", "INFO", "replication")
	r.Await("port="+replica.port()+",state=online", "INFO", "replication")
}

// Sentinel is a master, its replica, and the one Sentinel that watches them.
type Sentinel struct{ Master, Replica, Watcher *Redis }

// StartSentinel returns once the replica is in step and can be promoted.
func (s Setup) StartSentinel(t testing.TB) Sentinel {
	t.Helper()
	master := s.StartRedis(t)
	replica := master.StartReplica()
	config := []string{fmt.Sprintf("sentinel monitor %s 127.0.0.1 %s 1", masterName, master.port())}
	if s.Password != "" {
		config = append(config, "sentinel auth-pass "+masterName+" "+s.Password)
	}
	watcher := s.first().StartRedis(t, append(config, "sentinel down-after-milliseconds "+masterName+" 600000")...) // a slow machine causes no failover
	watcher.Await("master-link-status ok", "SENTINEL", "REPLICAS", masterName)
	return Sentinel{master, replica, watcher}
}

// URL names the Sentinel.
func (s Sentinel) URL() string { return s.Watcher.urlWith(url.Values{"master_name": {masterName}}) }

// AwaitFailover has the Sentinel give up on a master that has stopped, and
// waits until it has promoted the replica.
func (s Sentinel) AwaitFailover() {
	// A Sentinel promotes no replica that has been cut off for ten times its patience.
	_, since, _ := strings.Cut(fmt.Sprint(s.Replica.Do("INFO", "replication")), "master_link_down_since_seconds:")
	var seconds int
	_, _ = fmt.Sscan(since, &seconds) // a link that is up has none
	s.Watcher.Do("SENTINEL", "SET", masterName, "down-after-milliseconds", 2000+200*seconds, "failover-timeout", 5000)
	s.Watcher.Await(s.Replica.port(), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName)
}

// Await repeats a command until its reply holds a text.
func (r *Redis) Await(text string, command ...any) {
	r.t.Helper()
	Eventually(r.t, fmt.Sprintf("%v gives %s", command, text), func() bool {
		return strings.Contains(fmt.Sprint(r.Do(command...)), text)
	})
}
