package hub

import (
	"context"
	"sync"
	"time"
)

const purgeEvery = time.Hour

// keepPurging deletes the rooms that finished longer ago than a period, now and
// then until the hub closes.
func (h *Hub) keepPurging(period time.Duration) {
	ctx, cancel := context.WithCancel(context.Background())
	var purging sync.WaitGroup
	purging.Go(func() {
		for again := time.Tick(purgeEvery); ; {
			err := h.node.Purge(ctx, time.UnixMilli(h.node.Lease.Now()).Add(-period))
			if err != nil && ctx.Err() == nil {
				h.log.Error("old races cannot be deleted", "error", err)
			}
			select {
			case <-again:
			case <-ctx.Done():
				return
			}
		}
	})
	h.stops = append(h.stops, cancel, purging.Wait)
}
