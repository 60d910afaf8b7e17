package web

import (
	"context"
	"errors"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

var errAnonymous = refusal.New(refusal.Forbidden, "without a token or a cookie you can only watch")

// roomSocket opens websockets to rooms.
type roomSocket struct {
	find      roomFinder
	sockets   *socket.Server
	audiences *audience.Audiences
	chat      bool
	requests  *socketRequests
}

func (rs roomSocket) open(c *call) error {
	room, viewer, err := rs.find.inPath(c)
	if err != nil {
		return err
	}
	if !strings.EqualFold(c.Header.Get("Upgrade"), "websocket") {
		return refusal.New(refusal.BadRequest, "this route is a websocket")
	}
	query, meter := c.URL.Query(), rs.requests.identity.meter
	p := &peer{socketRequests: rs.requests, code: room.Code, client: c.client, allowance: meter.NewBucket(limits.Messages)}
	visitor := audience.Visitor{Viewer: viewer, Caller: c.caller}
	if page := query.Get("page"); page != "" {
		visitor.Page = roomPart{views.Frame{Origin: c.origin, Watch: page == "watch", Chat: rs.chat}}
	}

	// A page whose player the browser no longer is can still watch, unless that
	// would pass for its player's own game.
	var turnedAway *stalePage
	switch err := rs.requests.identity.checkShown(c, query.Get(shownField)); {
	case errors.As(err, &turnedAway):
		if query.Get("page") == "watch" || room.SeatOf(query.Get(shownField)) == nil {
			visitor.Viewer, visitor.Caller = visibility.Viewer{}, account.Caller{}
			p.onlyWatches, turnedAway = refusal.New(refusal.Forbidden, "%v. Reload the page to go on", err), nil
		}
	case err != nil:
		return err
	case viewer.Player == "":
		p.onlyWatches = errAnonymous
	default:
		p.caller = c.caller
	}

	closed, err := meter.OpenSocket(c.client)
	if err != nil {
		return err
	}
	serve := func(conn *socket.Conn) {
		p.out = broadcast.NewSession(conn)
		if turnedAway != nil {
			conn.Close(socket.Abuse, turnedAway.cause)
		} else {
			p.out.Answer(func() { rs.attach(p, visitor) })
		}
		conn.Listen(p.receive, func() {
			if p.session != nil {
				p.session.Detach()
			}
			closed()
		})
	}
	if !rs.sockets.Upgrade(c.w, c.Request, serve) {
		closed()
	}
	return nil
}

func (rs roomSocket) attach(p *peer, visitor audience.Visitor) {
	var err error
	if p.session, err = rs.audiences.Attach(context.Background(), p.code, visitor, p.out); err != nil {
		p.out.Close(socket.TryAgain, "the room is not available")
	}
}
