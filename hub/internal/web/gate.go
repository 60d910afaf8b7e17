package web

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// handler answers a call, or leaves the answer to its error.
type handler func(*call) error

// gate is what every request passes before its handler.
type gate struct {
	origins
	identity identity
	log      *slog.Logger
	meter    *limits.Meter
	timeout  func() time.Duration
}

func newGate(c Config, who identity) *gate {
	return &gate{newOrigins(c.PublicURL, c.Proxies), who, c.Log, c.Meter, c.Timeout}
}

func (g *gate) serve(handle handler, fail func(*call, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		client := g.clientOf(r)
		ctx, cancel := context.WithTimeout(onBehalfOf(r.Context(), client), g.timeout())
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		c := &call{Request: r.WithContext(ctx), w: w, client: client, origin: g.originOf(r)}
		err := g.admit(c)
		if err == nil {
			err = handle(c)
		}
		if err == nil {
			return
		}
		if _, refused := refusal.Of(err); !refused && r.Context().Err() == nil {
			// The pattern, since a path can hold a room's code.
			g.log.Error("a request failed", "route", r.Pattern, "error", err)
		}
		fail(c, err)
	})
}

func (g *gate) admit(c *call) error {
	if err := g.meter.Bucket(limits.Requests, c.client).Take(); err != nil {
		return err
	}
	if err := g.checkStorage(c); err != nil {
		return err
	}
	// Another site can have a browser send its cookie, but never a token.
	if token, ok := c.bearer(g.identity.accounts.Site()); ok {
		return g.identity.byToken(c, token)
	} else if g.crossSite(c.Request) {
		return refusal.ForPrograms(refusal.Forbidden, "requests from another site are refused")
	}
	return g.identity.byCookie(c)
}
