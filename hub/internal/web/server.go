// Package web is the service's routes: pages, the JSON API and the websocket.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/klauspost/compress/gzhttp"

	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/features/results"
	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/static"
	"github.com/canfield-race/canfield/views"
)

// Server has the parts that the routes use. Set its fields, then call Routes.
type Server struct {
	*results.Keeper
	Log       *slog.Logger
	Lease     *lease.Lease
	Organiser *matchmaking.Organiser
	Sockets   *socket.Server
	Meter     *limits.Meter
	NoChat    bool
	// PublicURL is where users reach the service, or nil to go by each request.
	PublicURL *url.URL
	// Proxies are the addresses whose forwarding headers are believed.
	Proxies []netip.Prefix

	crossOrigin http.CrossOriginProtection
	listing     recent[[]views.Room]
	playing     recent[playingNow]
}

// Routes is the handler for every request.
func (s *Server) Routes() http.Handler {
	if s.PublicURL != nil {
		_ = s.crossOrigin.AddTrustedOrigin(s.PublicURL.String()) // a scheme and a host, so valid
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	mux.HandleFunc("GET /readyz", s.ready)
	mux.Handle("GET /static/", gzhttp.GzipHandler(static.Handler()))
	mux.Handle("GET /favicon.ico", http.RedirectHandler(static.URL("icon.svg"), http.StatusFound))

	mux.Handle("GET /api/v1/rooms/{code}/ws", s.serve(s.roomSocket, (*call).failJSON))
	for pattern, handle := range s.api() {
		mux.Handle(pattern, gzhttp.GzipHandler(s.serve(handle, (*call).failJSON)))
	}
	for pattern, handle := range s.pages() {
		mux.Handle(pattern, gzhttp.GzipHandler(s.serve(handle, (*call).failPage)))
	}
	return withSecurityHeaders(mux)
}

func noSuchRoute(c *call) error {
	return refusal.New(refusal.NotFound, "there is nothing at %s %.80s", c.Method, c.URL.Path)
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	if err := s.Lease.Renew(r.Context()); err != nil {
		(&call{w: w, Request: r}).failJSON(err)
		return
	}
	_, _ = w.Write([]byte("ready\n"))
}

func withSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // a room's address is its key
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
