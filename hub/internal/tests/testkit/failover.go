package testkit

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"testing"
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
	c.Replicas[i].Await("master_link_status:up", "INFO", "replication")
	for _, voter := range c.Cluster {
		voter.Await("slave,nofailover "+c.Cluster[i].id(), "CLUSTER", "NODES")
	}
}

// URL names every first master.
func (c *ReplicatedCluster) URL() string {
	return "redis://" + c.Cluster[0].Front.Addr + "?" + url.Values{"addr": {c.Cluster[1].Front.Addr, c.Cluster[2].Front.Addr}}.Encode()
}

// Promote puts its replica in the place of a master that has stopped.
func (c *ReplicatedCluster) Promote(i int) {
	c.Cluster[i], c.Replicas[i] = c.Replicas[i], c.Cluster[i]
	c.Cluster[i].Do("CLUSTER", "FAILOVER", "TAKEOVER")
	c.Cluster[i].Await("role:master", "INFO", "replication")
}

// Rejoin starts a former master again, as a replica.
func (c *ReplicatedCluster) Rejoin(i int) {
	former := c.Replicas[i]
	former.Front.PointAt("")
	former.Stop(os.Kill)
	former.Start()
	c.awaitReplica(i)
	former.Front.PointAt(former.Addr)
}

// Promote puts the replica in the place of a master that has stopped.
func (s *Sentinel) Promote() {
	s.Master, s.Replica = s.Replica, s.Master
	s.Watcher.Do("SENTINEL", "FAILOVER", masterName)
	s.Watcher.Await("port "+s.Master.port()+" ", "SENTINEL", "MASTER", masterName)
}

// Rejoin starts a former master again, as the replica.
func (s *Sentinel) Rejoin() {
	s.Replica.Stop(os.Kill)
	s.Replica.config = []string{"replicaof 127.0.0.1 " + s.Master.port()}
	s.Replica.Start()
	s.Replica.Await("master_link_status:up", "INFO", "replication")
	s.Watcher.Do("SENTINEL", "RESET", masterName)
	s.Watcher.Await("master-link-status ok", "SENTINEL", "REPLICAS", masterName)
}

var replicationOffset = regexp.MustCompile(`master_repl_offset:(\d+)`)

// Drain has a master take no more writes, and waits until its replica has all that it took. So
// a failover that follows drops nothing.
func (r *Redis) Drain(replica *Redis) {
	r.Do("CLIENT", "PAUSE", Patience.Milliseconds(), "WRITE")
	offset := func(of *Redis) string { return replicationOffset.FindString(fmt.Sprint(of.Do("INFO", "replication"))) }
	Eventually(r.t, "the replica is in step", func() bool { return offset(r) == offset(replica) })
}
