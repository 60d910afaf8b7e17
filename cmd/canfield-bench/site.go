package main

import (
	"context"
	"errors"
	"net"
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
}

// site is a contender's fresh processes and the clients that use them.
type site struct {
	seats int // in each new room, or 0 for a pair
	protocol
	dir   string
	redis *process // nil on the file store
	nodes []*process
	rooms []*room
	tally tally
	// fail ends the trial's context, for what goes wrong in the background.
	fail context.CancelCauseFunc
}

// withSite starts a contender for the length of use.
func withSite(ctx context.Context, c contender, use func(context.Context, *site) error) error {
	dir, err := os.MkdirTemp("", "canfield-bench")
	if err != nil {
		return err
	}
	s := &site{protocol: c.protocol, dir: dir}
	ctx, s.fail = context.WithCancelCause(ctx)
	if err = s.start(ctx, c); err == nil {
		err = use(ctx, s)
	}
	if err == nil {
		err = context.Cause(ctx)
	}
	s.stop()
	return errors.Join(err, os.RemoveAll(dir))
}

func (s *site) start(ctx context.Context, c contender) (err error) {
	store := []string{"--data", s.dir}
	if !c.onFile {
		s.redis, err = startProcess(ctx, s.dir, func(addr string) []string {
			host, port, _ := net.SplitHostPort(addr)
			return []string{"redis-server", "--bind", host, "--port", port, "--save", "", "--appendonly", "yes", "--appendfsync", "everysec"}
		})
		if err != nil {
			return err
		}
		store = []string{"--redis", "redis://" + s.redis.addr}
	}
	for range c.nodes {
		node, err := startProcess(ctx, s.dir, func(addr string) []string {
			return slices.Concat(c.command, store, []string{"--addr", addr})
		})
		if err != nil {
			return err
		}
		s.nodes = append(s.nodes, node)
		if err := call(ctx, "GET", node.addr, "/healthz", "", nil, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) stop() {
	s.fail(nil)
	for _, node := range s.nodes {
		node.stop()
	}
	if s.redis != nil {
		s.redis.stop()
	}
	for _, c := range s.clients() {
		c.drop()
	}
	httpClient.CloseIdleConnections()
}

// usage is CPU time, of the server's nodes and of Redis.
type usage struct{ server, redis time.Duration }

func (u usage) total() time.Duration { return u.server + u.redis }

// spend gives the CPU time that the site uses during work.
func (s *site) spend(work func() error) (usage, error) {
	before, err := s.used()
	if err != nil {
		return usage{}, err
	}
	if err := work(); err != nil {
		return usage{}, err
	}
	after, err := s.used()
	return usage{after.server - before.server, after.redis - before.redis}, err
}

func (s *site) used() (u usage, err error) {
	for _, node := range s.nodes {
		cpu, err := node.cpu()
		if err != nil {
			return u, err
		}
		u.server += cpu
	}
	if s.redis != nil {
		u.redis, err = s.redis.cpu()
	}
	return u, err
}
