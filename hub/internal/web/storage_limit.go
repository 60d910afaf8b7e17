package web

import (
	"context"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

// Whatever a client causes to be stored is charged to it. One who has stored too much is refused
// before a request begins, unless it is listed here: it then only looks, or ends something.

// onBehalfOf has the solver's work and the stored bytes under a context be a client's.
func onBehalfOf(ctx context.Context, client string) context.Context {
	return limits.PaidBy(deals.ForClient(ctx, client), client)
}

func (g *gate) checkStorage(c *call) error {
	switch c.Pattern {
	case "POST /join", "POST /link", "POST /me/revoke", "POST /me/delete":
		return nil
	}
	switch c.Method {
	case http.MethodGet, http.MethodHead, http.MethodDelete:
		return nil
	}
	return g.meter.MayStore(c.client)
}

func (p *peer) checkStorage(request string) error {
	switch request {
	case protocol.Ping, protocol.Boards, protocol.Stop, protocol.Leave:
		return nil
	case protocol.Move, protocol.Pause, protocol.Resume, protocol.Hint:
		return p.identity.meter.MayPlay(p.client)
	}
	return p.identity.meter.MayStore(p.client)
}
