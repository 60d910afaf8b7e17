package schedule

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	sweepEvery = time.Second
	// batch is how many names of one schedule are done before the next has its turn.
	batch = 128
	// atOnce jobs run together, so that their writes share commits, and a move's commit stays short.
	atOnce = 32

	failedWait  = 5 * time.Second
	damagedWait = time.Hour
)

// Done is what a Job gives when it need not run again.
const Done = 0

// Job does what is due for a name, and says when that is next due. It may run for
// several names and on several nodes at once, or too early, and runs again until it succeeds.
type Job func(ctx context.Context, name string) (again int64, err error)

// Sweeper looks at its schedules every second, until its Runner closes.
type Sweeper struct {
	runner *background.Runner
	log    *slog.Logger
	task   *background.Task
	sweeps []sweep
}

type sweep struct {
	Schedule
	job Job
}

// NewSweeper makes a Sweeper with no schedules.
func NewSweeper(runner *background.Runner, log *slog.Logger) *Sweeper {
	s := &Sweeper{runner: runner, log: log}
	s.task = runner.NewTask(s.sweepAll)
	return s
}

// Add has job done for each of a schedule's names when it is due. It must come
// before Start.
func (s *Sweeper) Add(schedule Schedule, job Job) { s.sweeps = append(s.sweeps, sweep{schedule, job}) }

// Start begins the sweeps.
func (s *Sweeper) Start() { s.task.WakeIn(sweepEvery) }

func (s *Sweeper) sweepAll(ctx context.Context) {
	s.task.WakeIn(sweepEvery)
	for _, sweep := range s.sweeps {
		var parts sync.WaitGroup // together, so that a silent master holds up no other's
		for _, set := range sweep.sets() {
			parts.Go(func() {
				// The lease reports an outage, and the next sweep tries again.
				if count, err := s.sweepBatch(ctx, sweep, set); err == nil && count == batch {
					s.task.Wake()
				}
			})
		}
		parts.Wait()
	}
}

func (s *Sweeper) sweepBatch(ctx context.Context, sweep sweep, set string) (count int, err error) {
	reading, cancel := s.runner.Bound(ctx)
	defer cancel()
	due, err := sweep.due(reading, set, s.runner.Now(), batch)
	if err != nil {
		return 0, err
	}
	doing, failed := errgroup.WithContext(ctx)
	doing.SetLimit(atOnce)
	for i := 0; i < len(due) && failed.Err() == nil; i++ {
		doing.Go(func() error { return s.do(ctx, sweep, set, due[i]) })
	}
	return len(due), doing.Wait()
}

// do puts off a name whose job fails, so that it holds up no other.
func (s *Sweeper) do(ctx context.Context, sweep sweep, set string, member store.Member) error {
	working, cancel := s.runner.Bound(ctx)
	defer cancel()
	again, failure := sweep.job(working, member.Name)
	if errors.Is(failure, store.ErrDamaged) {
		again = s.runner.In(damagedWait)
	} else if failure != nil {
		again = s.runner.In(failedWait)
	}
	settling, cancel := s.runner.Bound(ctx)
	defer cancel()
	err := sweep.settle(settling, set, member, again)
	if failure != nil && err == nil && ctx.Err() == nil {
		s.log.Error("scheduled work failed, and will be tried again", "schedule", sweep.Name, "error", failure)
	}
	return err
}
