package shared

import (
	"context"
	"net/http"
	"time"
)

// readyFor is how long one look at the store answers all who ask.
const readyFor = 250 * time.Millisecond

// Readiness is not metered by client, since a load balancer must always get the truth.
func Readiness(app *App) http.HandlerFunc {
	ready := NewCached(app, func(ctx context.Context) (struct{}, error) { return struct{}{}, app.Ready(ctx) })
	ready.keep, ready.now = readyFor, func() int64 { return time.Now().UnixMilli() }
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := ready.Get(r.Context()); err != nil {
			(&Call{W: w, Request: r}).failJSON(err)
			return
		}
		_, _ = w.Write([]byte("ready\n"))
	}
}
