// Package migration brings a store of an older format to store.Format. No other package
// knows an older format. A migration can be killed at any point, and run again.
//
// Its whole state is the store's mark: an older format's number, then a text with the count of
// the steps that are done, and last the new number. Older programs refuse both of those.
package migration

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

var (
	finished = strconv.Itoa(store.Format)
	// underWay ends on a random text, by which nodes tell each other's marks apart. Older programs quote its first 20 characters.
	underWay = finished + " (being migrated)  steps done: %d %s"
)

// markAfter is the mark of a store on which some steps are done.
func markAfter(done int) string {
	if done == len(steps) {
		return finished
	}
	return fmt.Sprintf(underWay, done, rand.Text())
}

// progress reads a mark other than finished.
func progress(mark string) (done int, begun bool) {
	_, err := fmt.Sscanf(mark, underWay, &done, new(string))
	return done, err == nil
}

// Alone migrates a store that only this process has open, if it needs that. It calls save
// before the first change, and never once there has been one.
func Alone(ctx context.Context, s store.Store, log *slog.Logger, save func() error) error {
	mark, err := s.Mark(ctx)
	if err != nil || mark == finished {
		return err
	}
	done, begun := progress(mark)
	if !begun {
		if err := save(); err != nil {
			return err
		}
	}
	return migrator{s, log}.run(ctx, done, func(done int) error {
		old := mark
		mark = markAfter(done)
		return s.SwapMark(ctx, old, mark)
	})
}

// Imported migrates a store that was just filled from an older backup, and on which no node can start yet.
func Imported(ctx context.Context, s store.Store, log *slog.Logger) error {
	return migrator{s, log}.run(ctx, 0, func(int) error { return nil })
}

// migrator is the store as steps use it.
type migrator struct {
	store.Store
	log *slog.Logger
}

// run does the steps that are left. It notes how many are done before each, and after the last.
func (m migrator) run(ctx context.Context, done int, note func(done int) error) error {
	began := time.Now()
	for ; done < len(steps); done++ {
		if err := note(done); err != nil {
			return err
		}
		m.log.Info("migrating the store", "format", store.Format, "step", fmt.Sprint(done+1, "/", len(steps)), "doing", steps[done].name)
		if err := steps[done].do(ctx, m); err != nil {
			return fmt.Errorf("the migration of the store stopped, and goes on at the next start: %s: %w", steps[done].name, err)
		}
	}
	if err := note(done); err != nil {
		return err
	}
	m.log.Info("migrated the store", "format", store.Format, "took", time.Since(began).Round(time.Millisecond))
	return nil
}
