package lease

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// uptimeKey has the name of the leases' set, which keeps both on one master of a Cluster.
	uptimeKey = nodesSet
	noteEvery = 30 * time.Second
	maxRuns   = 100
)

// uptime is how long the service has run, as stored. Unlike the clock, it stands still while no
// node runs and never jumps. Where it is unsure it counts too little, so nothing goes too soon.
type uptime struct {
	// Runs are in the order that they happened, whatever the clock read.
	Runs []run `json:"runs"`
	// Until is the last time at which a node is known to have run.
	Until int64 `json:"until"`
}

// run is a stretch of time in which some node ran, and the clock did not jump.
type run struct {
	From int64 `json:"from"`
	// Before is how many milliseconds the service had run by then.
	Before int64 `json:"before"`
	// SetBack marks a run that began before the last one ended, by the clock.
	SetBack bool `json:"setBack,omitempty"`
}

func (u *uptime) present() run { return u.Runs[len(u.Runs)-1] }

// by is how long the service had run when its clock last read a time. One that it never read
// counts as the end of the run before it.
func (u *uptime) by(at int64) int64 {
	nearest := run{From: math.MinInt64}
	ended := int64(math.MaxInt64)
	for _, r := range slices.Backward(u.Runs) {
		if ran := r.Before + at - r.From; r.From <= at && ran <= ended {
			return ran
		} else if r.From <= at && r.From > nearest.From {
			nearest = run{From: r.From, Before: ended}
		}
		ended = r.Before
	}
	return nearest.Before
}

func (u *uptime) after(at int64, d time.Duration) int64 {
	return u.present().From + u.by(at) + d.Milliseconds() - u.present().Before
}

// note takes the time, and begins a run if that is further from the last than running explains.
func (u *uptime) note(now int64, explained time.Duration) {
	step := time.Duration(now-u.Until) * time.Millisecond
	if step >= -Tolerance && step <= explained {
		u.Until = max(u.Until, now)
		return
	}
	u.Runs, u.Until = append(u.Runs, run{now, u.by(u.Until), step < 0}), now
	if len(u.Runs) <= maxRuns {
		return
	}
	shortest := 1 // its times become the end of the run before it
	for i := 2; i < len(u.Runs)-1; i++ {
		if u.Runs[i+1].Before-u.Runs[i].Before < u.Runs[shortest+1].Before-u.Runs[shortest].Before {
			shortest = i
		}
	}
	u.Runs = slices.Delete(u.Runs, shortest, shortest+1)
}

// noteUptime is uptime.note in the store, for a node that has run for a while since it last
// did. One that has just begun goes by the last heartbeat of any.
func noteUptime(ctx context.Context, s store.Store, now int64, ran time.Duration) (*uptime, error) {
	return store.UpdateJSON(ctx, s, uptimeKey, func(u *uptime) (*uptime, error) {
		if u != nil && ran > 0 {
			u.note(now, ran+Tolerance)
			return u, nil
		}
		leases, err := s.Range(ctx, nodesSet, 0, maxNodes)
		if err != nil {
			return nil, err
		}
		lastBeat := now
		if len(leases) > 0 {
			lastBeat = min(now, leases[len(leases)-1].Score-term.Milliseconds())
		}
		if u == nil || len(u.Runs) == 0 {
			u = &uptime{Runs: []run{{}}, Until: lastBeat}
		} else if len(leases) > 0 && lastBeat-u.Until <= (noteEvery+beatEvery).Milliseconds() {
			u.Until = max(u.Until, lastBeat)
		}
		u.note(now, beatEvery+time.Second)
		return u, nil
	})
}
