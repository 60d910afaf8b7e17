package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const clusterSlots = 16384

var clusterSizes = []int{1, 3, 6}

// startRedis runs a server with some settings.
func (s *site) startRedis(ctx context.Context, settings ...string) (*process, error) {
	redis, err := startProcess(ctx, s.dir, func(addr string) []string {
		host, port, _ := net.SplitHostPort(addr)
		return append([]string{"redis-server", "--bind", host, "--port", port, "--dir", s.dir, "--save", ""}, settings...)
	})
	if err == nil {
		s.redis = append(s.redis, redis)
	}
	return redis, err
}

// startCluster runs masters without replicas or files, so that all that one writes goes to clients or to the bus.
func (s *site) startCluster(ctx context.Context, masters int) error {
	for i := range masters {
		bus, err := freeAddr()
		if err != nil {
			return err
		}
		_, busPort, _ := net.SplitHostPort(bus)
		master, err := s.startRedis(ctx, "--cluster-enabled", "yes", "--cluster-port", busPort, "--cluster-config-file", fmt.Sprint("nodes", i))
		if err != nil {
			return err
		}
		if _, err := master.ask(ctx, fmt.Sprintf("cluster addslotsrange %d %d", i*clusterSlots/masters, (i+1)*clusterSlots/masters-1)); err != nil {
			return err
		}
		for _, other := range s.redis[:i] {
			if _, err := other.ask(ctx, fmt.Sprintf("cluster meet %s %s", strings.Replace(master.addr, ":", " ", 1), busPort)); err != nil {
				return err
			}
		}
	}
	return await(ctx, "the Cluster has formed", func() bool {
		return !slices.ContainsFunc(s.redis, func(master *process) bool {
			info, _ := master.ask(ctx, "cluster info")
			return !strings.Contains(info, "cluster_state:ok")
		})
	})
}

// ask gives a Redis's answer to a command.
func (p *process) ask(ctx context.Context, command string) (string, error) {
	answer, err := exec.CommandContext(ctx, "redis-cli", append([]string{"-e", "-u", "redis://" + p.addr}, strings.Fields(command)...)...).Output()
	return string(answer), err
}

// chores is what a master has done so far.
type chores struct{ commands, busBytes float64 }

func (s *site) chores(ctx context.Context) (all []chores, err error) {
	for _, master := range s.redis {
		stats, err := master.ask(ctx, "info stats")
		if err != nil {
			return nil, err
		}
		io, err := os.ReadFile(fmt.Sprintf("/proc/%d/io", master.cmd.Process.Pid))
		if err != nil {
			return nil, err
		}
		figure := func(name string) float64 {
			value, _ := strconv.ParseFloat(append(regexp.MustCompile(name+`: ?(\d+)`).FindStringSubmatch(stats+string(io)), "", "")[1], 64)
			return value
		}
		all = append(all, chores{figure("total_commands_processed"), figure("wchar") - figure("total_net_output_bytes")})
	}
	return all, nil
}

// masters counts what the busiest master does for each move, and all the bytes that cross the bus.
func (z sizes) masters(ctx context.Context, s *site, note note) error {
	if err := s.growTo(ctx, z.rooms, 1); err != nil {
		return err
	}
	before, err := s.chores(ctx)
	if err != nil {
		return err
	}
	o, err := s.play(ctx, z.period, 0, z.window)
	if err != nil {
		return err
	}
	after, err := s.chores(ctx)
	var busiest, busBytes float64
	for i := range after {
		busiest, busBytes = max(busiest, after[i].commands-before[i].commands), busBytes+after[i].busBytes-before[i].busBytes
	}
	note("commands", busiest/float64(o.moves))
	note("bus", busBytes/float64(o.moves))
	note("redis", o.perMove(o.redis))
	return err
}
