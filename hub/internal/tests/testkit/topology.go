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

// Cluster is a Redis Cluster of three masters.
type Cluster [3]*Redis

// StartCluster returns once every master serves its slots.
func (s Security) StartCluster(t testing.TB) (c Cluster) {
	t.Helper()
	for i := range c {
		c[i] = s.StartRedis(t, clusterEnabled)
		c[i].Do("CLUSTER", "ADDSLOTSRANGE", i*clusterSlots/len(c), (i+1)*clusterSlots/len(c)-1)
		busPort := c[i].Do("CONFIG", "GET", "cluster-port").([]any)[1]
		for _, earlier := range c[:i] {
			earlier.Do("CLUSTER", "MEET", "127.0.0.1", c[i].port(), busPort)
		}
	}
	for _, master := range c {
		master.Await("cluster_state:ok", "CLUSTER", "INFO")
	}
	return c
}

// URL names every master.
func (c Cluster) URL() string { return c[0].urlWith(url.Values{"addr": {c[1].Addr, c[2].Addr}}) }

// Sentinel is a master, its replica, and the one Sentinel that watches them.
type Sentinel struct{ Master, Replica, Watcher *Redis }

// StartSentinel returns once the replica is in step and can be promoted.
func (s Security) StartSentinel(t testing.TB) Sentinel {
	t.Helper()
	master := s.StartRedis(t)
	replica := s.StartRedis(t, "replicaof 127.0.0.1 "+master.port())
	replica.Await("master_link_status:up", "INFO", "replication")
	config := []string{fmt.Sprintf("sentinel monitor %s 127.0.0.1 %s 1", masterName, master.port())}
	if s.Password != "" {
		config = append(config, "sentinel auth-pass "+masterName+" "+s.Password)
	}
	watcher := s.StartRedis(t, config...)
	watcher.Await("master-link-status ok", "SENTINEL", "REPLICAS", masterName)
	return Sentinel{master, replica, watcher}
}

// URL names the Sentinel.
func (s Sentinel) URL() string { return s.Watcher.urlWith(url.Values{"master_name": {masterName}}) }

// AwaitFailover has the Sentinel give up on a master that has stopped, and
// waits until it has promoted the replica.
func (s Sentinel) AwaitFailover() {
	s.Watcher.Do("SENTINEL", "SET", masterName, "down-after-milliseconds", 2000, "failover-timeout", 5000)
	s.Watcher.Await(s.Replica.port(), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName)
}

// Await repeats a command until its reply holds a text.
func (r *Redis) Await(text string, command ...any) {
	r.t.Helper()
	Eventually(r.t, fmt.Sprintf("%v gives %s", command, text), func() bool {
		return strings.Contains(fmt.Sprint(r.Do(command...)), text)
	})
}
