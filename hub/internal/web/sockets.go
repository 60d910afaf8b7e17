package web

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
)

var errAnonymous = refusal.ForPrograms(refusal.Forbidden, "without a token or a cookie you can only watch")

// sockets opens the websockets of rooms and parties.
type sockets struct {
	identity identity
	server   *socket.Server
	log      *slog.Logger
	now      func() int64
	timeout  func() time.Duration
	warnings rate.Sometimes
}

// newPeer finds out who opens a socket to the room or the party with a code.
func (s *sockets) newPeer(c *call, code string) (*peer, error) {
	p := &peer{sockets: s, client: c.client, place: code, ctx: onBehalfOf(context.Background(), c.client), allowance: s.identity.meter.NewBucket(limits.Messages)}
	switch err := s.identity.checkShown(c, c.URL.Query().Get(shownField)); {
	case errors.As(err, &p.stale):
		p.onlyWatches = refusal.ForPrograms(refusal.Forbidden, "%v. Reload the page to go on", err)
	case err != nil:
		return nil, err
	case c.caller.Banned:
		p.onlyWatches = refusal.ForPrograms(refusal.Forbidden, "%v, and can only watch", errBanned)
	case c.viewerID() == "":
		p.onlyWatches = errAnonymous
	default:
		p.caller = c.caller
	}
	return p, nil
}

// checkUpgrade names a proxy that has taken the upgrade off a handshake.
func (s *sockets) checkUpgrade(c *call) error {
	has := func(header, word string) bool {
		return strings.Contains(strings.ToLower(strings.Join(c.Header.Values(header), ",")), word)
	}
	if has("Upgrade", "websocket") && has("Connection", "upgrade") && c.ProtoAtLeast(1, 1) {
		return nil
	}
	if c.Header.Get("Sec-WebSocket-Key") == "" {
		return refusal.ForPrograms(refusal.BadRequest, "this route is a websocket")
	}
	const cause = "a proxy has dropped a websocket's upgrade: it must use HTTP/1.1, and pass on the Upgrade and Connection headers"
	s.warnings.Do(func() { s.log.Warn(cause, "proxy", peerOf(c.Request).String()) })
	return refusal.ForPrograms(refusal.BadRequest, cause)
}

// serve upgrades the request, and connects the socket to a target. connections is nil unless that
// is stored. A browser does not tell a page why its socket failed, so a plain request can probe.
func (p *peer) serve(c *call, to target, connections *limits.Bucket) error {
	if err := p.identity.meter.MayPlay(c.client); err != nil && connections != nil {
		return err
	}
	closed, err := p.identity.meter.OpenSocket(c.client)
	if err != nil {
		return err
	}
	if err := connections.Check(); err == nil && c.URL.Query().Has("probe") {
		closed()
		c.w.WriteHeader(http.StatusNoContent)
		return nil
	}
	if err = cmp.Or(connections.Check(), p.checkUpgrade(c)); err == nil {
		err = connections.Take()
	}
	serve := func(conn *socket.Conn) {
		p.out = broadcast.NewSession(conn)
		p.out.Answer(func() {
			if to.attach(p.ctx) == nil {
				p.target = to
			}
		})
		conn.Listen(p.receive, func() {
			if p.target != nil {
				p.target.detach()
			}
			closed()
		})
	}
	if err != nil || !p.server.Upgrade(c.w, c.Request, serve) {
		closed()
	}
	return err
}
