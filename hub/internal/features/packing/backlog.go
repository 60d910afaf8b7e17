package packing

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// backlogSet has the name of the set of older rooms, until all of those have been queued.
	backlogSet = "packing-backlog"
	cursorKey  = "packing-cursor"
	// backlogBatch rooms are queued in each sweep, so that a large store is packed gently.
	backlogBatch = 100
)

// queueBacklog goes on from a stored cursor, so any node can, and a kill costs one batch.
func (p *Packer) queueBacklog(ctx context.Context, finished string) (again int64, err error) {
	if p.lease.OlderNodeRuns() { // and adds to that set
		return p.later(), nil
	}
	cursors := paging.In(p.store, finished)
	stored, err := store.GetJSON[string](ctx, p.store, cursorKey)
	skip := 0
	if err == nil && stored[0] != nil {
		skip, err = cursors.Skip(ctx, *stored[0])
	}
	if err != nil {
		return 0, err
	}
	batch, err := p.store.Range(ctx, finished, skip, backlogBatch)
	if err != nil {
		return 0, err
	}
	next, err := cursors.At(ctx, skip+len(batch))
	var together errgroup.Group // which lets the store write them at once
	for _, room := range batch {
		together.Go(func() error { return p.waiting.Add(ctx, room.Name, p.lease.Now()) })
	}
	if err := cmp.Or(err, together.Wait()); err != nil {
		return 0, err
	}
	if next == "" {
		return schedule.Done, p.store.Delete(ctx, cursorKey)
	}
	_, err = store.UpdateJSON(ctx, p.store, cursorKey, func(*string) (*string, error) { return &next, nil })
	return p.lease.Now(), err
}
