package testkit

import (
	"net"
	"net/url"
	"os"
	"slices"
	"testing"
	"time"
)

// ReplicatedCluster is a Cluster whose masters each have a replica, and whose servers are
// each reached through a Relay. It fails over only when it is told to.
type ReplicatedCluster struct {
	Cluster
	Replicas []*Redis
}

// StartReplicatedCluster returns once each replica is in step.
func StartReplicatedCluster(t testing.TB) *ReplicatedCluster {
	t.Helper()
	start := func() *Redis {
		front := StartRelay(t, "")
		_, port, _ := net.SplitHostPort(front.Addr)
		r := Setup{}.StartRedis(t, clusterEnabled, "cluster-announce-port "+port, "cluster-replica-no-failover yes", "cluster-require-full-coverage no")
		r.Front = front
		front.PointAt(r.Addr)
		return r
	}
	c := &ReplicatedCluster{}
	for range usualMasters {
		c.Cluster, c.Replicas = append(c.Cluster, start()), append(c.Replicas, start())
	}
	c.form()
	for i, replica := range c.Replicas {
		replica.meet(slices.Concat(c.Cluster, Cluster(c.Replicas[:i]))...)
	}
	for i, replica := range c.Replicas {
		master := c.Cluster[i].id()
		replica.Await(master, "CLUSTER", "NODES")
		replica.Do("CLUSTER", "REPLICATE", master)
	}
	for i := range c.Replicas {
		c.awaitReplica(i)
	}
	return c
}

func (r *Redis) id() string { return r.Do("CLUSTER", "MYID").(string) }

func (c *ReplicatedCluster) awaitReplica(i int) {
	c.Cluster[i].AwaitReplica(c.Replicas[i])
	for _, voter := range c.Cluster {
		voter.Await("slave,nofailover "+c.Cluster[i].id(), "CLUSTER", "NODES")
	}
}

// URL names every first master.
func (c *ReplicatedCluster) URL() string {
	return "redis://" + c.Cluster[0].Front.Addr + "?" + url.Values{"addr": {c.Cluster[1].Front.Addr, c.Cluster[2].Front.Addr}}.Encode()
}

// Promote puts its replica in a master's place, asking nobody.
func (c *ReplicatedCluster) Promote(i int) {
	c.Cluster[i], c.Replicas[i] = c.Replicas[i], c.Cluster[i]
	c.Cluster[i].Do("CLUSTER", "FAILOVER", "TAKEOVER")
	c.Cluster[i].Await("role:master", "INFO", "replication")
}

// Swap has a master and its replica change places by agreement, as before maintenance.
func (c *ReplicatedCluster) Swap(i int) {
	c.Cluster[i], c.Replicas[i] = c.Replicas[i], c.Cluster[i]
	const attempt = 6 * time.Second // Redis gives one up after 5, as when the masters have only just voted
	var askedAt time.Time
	Eventually(c.Cluster[i].t, "the replica is the master", func() bool {
		promoted := c.Cluster[i].Do("ROLE").([]any)[0] == "master"
		if !promoted && time.Since(askedAt) > attempt {
			c.Cluster[i].Do("CLUSTER", "FAILOVER")
			askedAt = time.Now()
		}
		return promoted
	})
	c.awaitReplica(i)
}

// Rejoin starts a replica again, or a former master as one.
func (c *ReplicatedCluster) Rejoin(i int) {
	former := c.Replicas[i]
	former.Front.PointAt("")
	former.Stop(os.Kill)
	former.Start()
	c.awaitReplica(i)
	former.Front.PointAt(former.Addr)
}

// Promote puts the replica in the master's place, as a planned failover does.
func (s *Sentinel) Promote() {
	s.Master, s.Replica = s.Replica, s.Master
	s.Watcher.Do("SENTINEL", "FAILOVER", masterName)
	s.Watcher.Await("port "+s.Master.port()+" ", "SENTINEL", "MASTER", masterName)
}

// Rejoin starts the replica again, or the former master as that.
func (s *Sentinel) Rejoin() {
	s.Replica.Stop(os.Kill)
	s.Replica.config = []string{"replicaof 127.0.0.1 " + s.Master.port()}
	s.Replica.Start()
	s.Master.AwaitReplica(s.Replica)
	s.Watcher.Do("SENTINEL", "RESET", masterName)
	s.Watcher.Await("master-link-status ok", "SENTINEL", "REPLICAS", masterName)
}

// CutOff keeps a replica from its master until it is mended.
func (r *Redis) CutOff() (mend func()) {
	r.Do("CONFIG", "SET", "masterauth", "wrong")
	r.Do("CLIENT", "KILL", "TYPE", "master")
	return func() { r.Do("CONFIG", "SET", "masterauth", r.setup.Password) }
}
