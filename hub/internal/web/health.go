package web

import (
	"context"
	"net/http"
	"time"
)

// readyFor is how long one look at the store answers all who ask.
const readyFor = 250 * time.Millisecond

func liveness(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) }

// readiness is not metered by client, since a load balancer must always get the truth.
func readiness(c Config) http.HandlerFunc {
	ready := newRecent(c, func(ctx context.Context) (struct{}, error) { return struct{}{}, c.Ready(ctx) })
	ready.keep, ready.now = readyFor, func() int64 { return time.Now().UnixMilli() }
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := ready.get(); err != nil {
			(&call{w: w, Request: r}).failJSON(err)
			return
		}
		_, _ = w.Write([]byte("ready\n"))
	}
}
