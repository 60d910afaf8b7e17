package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"
)

// contender is a server, and how it is deployed.
type contender struct {
	protocol protocol
	// command takes --addr, and --redis unless onFile is set.
	command []string
	nodes   int
	onFile  bool
	// masters is the size of its Cluster, or 0 for one plain Redis.
	masters int
}

// site is a contender's fresh processes and the clients that use them.
type site struct {
	shape
	protocol
	dir   string
	redis []*process // none on the file store
	nodes []*process
	rooms []*room
	tally tally
	// fail ends the trial's context, for what goes wrong in the background.
	fail context.CancelCauseFunc
}

// run starts the job's contender for the length of its trial.
func (j job) run(ctx context.Context, note note) error {
	dir, err := os.MkdirTemp("", "canfield-bench")
	if err != nil {
		return err
	}
	s := &site{shape: races, protocol: j.contender.protocol, dir: dir}
	ctx, s.fail = context.WithCancelCause(ctx)
	if err = s.start(ctx, j.contender); err == nil {
		err = j.trial(ctx, s, note)
	}
	if err == nil {
		err = context.Cause(ctx)
	}
	s.stop()
	return errors.Join(err, os.RemoveAll(dir))
}

func (s *site) start(ctx context.Context, c contender) (err error) {
	store := []string{"--data", s.dir}
	if c.masters > 0 {
		err = s.startCluster(ctx, c.masters)
	} else if !c.onFile {
		_, err = s.startRedis(ctx, "--appendonly", "yes", "--appendfsync", "everysec")
	}
	if err != nil {
		return err
	} else if !c.onFile {
		store = []string{"--redis", "redis://" + s.redis[0].addr}
	}
	if c.masters > 0 {
		store = append(store, "--throwaway-redis")
	}
	for range c.nodes {
		node, err := startProcess(ctx, s.dir, func(addr string) []string {
			return slices.Concat(c.command, store, []string{"--addr", addr})
		})
		if err != nil {
			return err
		}
		s.nodes = append(s.nodes, node)
		ready, err := httpClient.Head("http://" + node.addr + "/healthz") // it listens before it serves
		if err != nil {
			return err
		}
		_ = ready.Body.Close()
	}
	return nil
}

func (s *site) stop() {
	s.fail(nil)
	for _, p := range slices.Concat(s.nodes, s.redis) {
		p.stop()
	}
	for _, c := range s.clients() {
		c.drop()
	}
	httpClient.CloseIdleConnections()
}

// usage is CPU time, of the server's nodes and of Redis.
type usage struct{ server, redis time.Duration }

func (u usage) total() time.Duration { return u.server + u.redis }

// used is the CPU time that the site has used so far.
func (s *site) used() (usage, error) {
	server, serverErr := cpuOf(s.nodes)
	redis, redisErr := cpuOf(s.redis)
	return usage{server, redis}, errors.Join(serverErr, redisErr)
}

func cpuOf(processes []*process) (total time.Duration, err error) {
	for _, p := range processes {
		cpu, err := p.cpu()
		if err != nil {
			return 0, err
		}
		total += cpu
	}
	return total, nil
}
