package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"time"
)

// plan is a whole benchmark.
type plan struct {
	sizes
	runs int
	// only picks the jobs to run, by name.
	only *regexp.Regexp
	// canfield and self are the paths of the two servers' programs.
	canfield, self string
	// baseline is the path of another build to compare with, or "".
	baseline string
}

// job is one trial of one contender. Its figures are named "JOB FIGURE".
type job struct {
	name string
	run  func(context.Context, note) error
}

// jobs lists one run. Those that are compared follow each other.
func (p plan) jobs() []job {
	ours := contender{protocol: canfieldProtocol{}, command: []string{p.canfield, "serve", "--no-rate-limits"}, nodes: 1}
	peer := contender{protocol: centrifugeProtocol{}, command: []string{p.self, peerCommand}, nodes: 1}
	onFile, twoNodes, leanPeer := ours, ours, peer
	onFile.onFile, twoNodes.nodes, leanPeer.command = true, 2, []string{p.self, peerCommand, "--lean"}
	browsers, open, fair := races, shape{seats: p.seats, watch: "open", party: true}, shape{seats: p.seats, watch: "fair", party: true}
	browsers.pages = true
	on := func(c contender, measure trial) func(context.Context, note) error {
		return func(ctx context.Context, note note) error {
			return withSite(ctx, c, func(ctx context.Context, s *site) error { return measure(ctx, s, note) })
		}
	}
	jobs := []job{
		{"races/lean-centrifuge", on(leanPeer, p.playing(p.rooms, races))},
		{"races/centrifuge", on(peer, p.playing(p.rooms, races))},
		{"races/canfield", on(ours, p.playing(p.rooms, races))},
		{"races/two-nodes", on(twoNodes, p.playing(p.rooms, races))},
		{"races/browsers", on(ours, p.playing(p.rooms, browsers))},
		{"races/few", on(ours, p.playing(p.fewRooms, races))},
		{"races/file", on(onFile, p.playing(p.rooms, races))},
		{"parties/centrifuge", on(peer, p.playing(p.racers/p.seats, open))},
		{"parties/open", on(ours, p.playing(p.racers/p.seats, open))},
		{"parties/fair", on(ours, p.playing(p.racers/p.seats, fair))},
		{"crowd/centrifuge", on(peer, p.crowd)},
		{"crowd/canfield", on(ours, p.crowd)},
		{"capacity/centrifuge", on(peer, p.capacity)},
		{"capacity/canfield", on(ours, p.capacity)},
		{"long-game", on(ours, p.longGame)},
		{"pages", on(ours, p.pages)},
		{"reconnect", on(ours, p.reconnect)},
		{"rules", func(ctx context.Context, note note) error { return benchmarkRules(ctx, p.pageWindow, note) }},
	}
	for _, masters := range clusterSizes {
		twoNodes.masters = masters
		jobs = append(jobs, job{fmt.Sprint("cluster/", masters), on(twoNodes, p.masters)})
	}
	if p.baseline != "" {
		baseline := ours
		baseline.command = append([]string{p.baseline}, ours.command[1:]...)
		compared := slices.IndexFunc(jobs, func(j job) bool { return j.name == "races/canfield" })
		jobs = slices.Insert(jobs, compared, job{"races/baseline", on(baseline, p.playing(p.rooms, races))})
	}
	return jobs
}

// measure does every run, and shows each figure on progress as it comes. A job
// that fails does not stop the others.
func (p plan) measure(ctx context.Context, progress io.Writer) (all figures, failures error) {
	all = figures{}
	for run := 1; run <= p.runs; run++ {
		for _, j := range p.jobs() {
			if !p.only.MatchString(j.name) {
				continue
			}
			runtime.GC() // the last job's garbage must not delay this one's moves
			fmt.Fprintf(progress, "run %d of %d: %-20s", run, p.runs, j.name)
			start := time.Now()
			err := j.run(ctx, func(figure string, value float64) {
				all.add(j.name+" "+figure, value)
				fmt.Fprintf(progress, " %s=%s", figure, rounded(value))
			})
			fmt.Fprintf(progress, " (%.0f s)\n", time.Since(start).Seconds())
			if ctx.Err() != nil {
				return all, context.Cause(ctx)
			} else if err != nil {
				failures = errors.Join(failures, fmt.Errorf("run %d of %s: %w", run, j.name, err))
			}
		}
	}
	return all, failures
}
