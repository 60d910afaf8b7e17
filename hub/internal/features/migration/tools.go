package migration

import (
	"bytes"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// pageSize is how many members of a set are held at a time.
	pageSize = 500
	// atOnce calls run together, so that their writes share commits and round trips.
	atOnce = 32
)

func together[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	doing, ctx := errgroup.WithContext(ctx)
	doing.SetLimit(atOnce)
	for _, item := range items {
		doing.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(ctx, item)
		})
	}
	return doing.Wait()
}

// each calls do with every name that has a prefix, several at once, and with some more than once.
func (m migrator) each(ctx context.Context, kind store.Kind, prefix string, do func(ctx context.Context, name string) error) error {
	return m.Scan(ctx, kind, prefix, func(names []string) error { return together(ctx, names, do) })
}

// moveMembers empties one set into another.
func (m migrator) moveMembers(ctx context.Context, from, to string) error {
	for {
		page, err := m.Range(ctx, from, 0, pageSize)
		if err == nil {
			err = together(ctx, page, func(ctx context.Context, member store.Member) error { return m.Add(ctx, to, member) })
		}
		if err == nil {
			err = m.Remove(ctx, from, store.NamesOf(page)...)
		}
		if err != nil || len(page) < pageSize {
			return err
		}
	}
}

// rewriteFirstEntries has change see each log with a prefix, and give its first entry: as it
// is, or a new one. A log that changes is put back packed, so that the store never grows by much.
func (m migrator) rewriteFirstEntries(ctx context.Context, prefix string, change func(ctx context.Context, log string, entries [][]byte) ([]byte, error)) error {
	return m.each(ctx, store.Log, prefix, func(ctx context.Context, log string) error {
		entries, err := m.readLog(ctx, log)
		if len(entries) == 0 {
			return err
		}
		first, err := change(ctx, log, entries)
		if err != nil || bytes.Equal(first, entries[0]) {
			return m.unlessDamaged(log, err)
		}
		entries[0] = first
		if err := m.PutLog(ctx, log, entries); err != nil {
			return err
		}
		return m.PackLog(ctx, log)
	})
}

// readLog gives no entries of a log that is damaged.
func (m migrator) readLog(ctx context.Context, log string) (data [][]byte, err error) {
	entries, err := m.Read(ctx, log, store.Head{})
	for _, entry := range entries {
		data = append(data, entry.Data)
	}
	return data, m.unlessDamaged(log, err)
}

// unlessDamaged lets a damaged log fail only its own room, as it does when it is served.
func (m migrator) unlessDamaged(log string, err error) error {
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	m.log.Warn("the migration leaves a damaged log as it is", "log", log, "error", err)
	return nil
}
