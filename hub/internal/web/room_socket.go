package web

import (
	"context"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	live "github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// maxIgnoredRefusals is how many more messages may go over the rate limit than
// keep within it, before the socket is closed.
const maxIgnoredRefusals = 1000

func (s *Server) roomSocket(c *call) error {
	var code string
	visitor := live.Visitor{Caller: c.caller}
	err := s.look(c, c.PathValue("code"), func(room visibility.Scene, viewer visibility.Viewer) error {
		code, visitor.Viewer = room.Code, viewer
		return nil
	})
	if err != nil {
		return err
	}
	if !strings.EqualFold(c.Header.Get("Upgrade"), "websocket") {
		return refusal.New(refusal.BadRequest, "this route is a websocket")
	}
	if page := c.URL.Query().Get("page"); page != "" {
		visitor.Frame = s.frame(c, page == "watch")
	}
	closed, err := s.Meter.OpenSocket(c.client)
	if err != nil {
		return err
	}
	peer := &peer{Server: s, client: c.client, allowance: s.Meter.NewBucket(limits.Messages)}
	if !s.Sockets.Upgrade(c.w, c.Request, func(conn *socket.Conn) { peer.serve(conn, code, visitor, closed) }) {
		closed()
	}
	return nil
}

// peer answers one socket's messages.
type peer struct {
	*Server
	session   *live.Session
	client    string
	allowance *limits.Bucket
	refusals  int
}

func (p *peer) serve(conn *socket.Conn, code string, visitor live.Visitor, closed func()) {
	var err error
	if p.session, err = p.Rooms.Attach(context.Background(), code, visitor, conn); err != nil {
		conn.Close(socket.TryAgain, "the room is not available")
	}
	conn.Listen(p.answer, func() {
		if p.session != nil {
			p.session.Detach()
		}
		closed()
	})
}

func (p *peer) answer(text []byte) {
	ctx := context.Background() // each call to a room or the store bounds itself
	request, err := protocol.Parse(text)
	if limited := p.allowance.Take(); limited == nil {
		p.refusals = max(p.refusals-1, 0)
	} else if err, p.refusals = limited, p.refusals+1; p.refusals > maxIgnoredRefusals {
		p.session.Conn.Close(socket.Abuse, "too many messages")
	}
	var failure protocol.Error
	switch {
	case request.Type == protocol.Move && err == nil:
		failure.Next, err = p.session.Move(ctx, *request.N, request.Move, request.Card)
	case err == nil:
		err = p.do(ctx, request)
	}
	if err == nil {
		return
	}
	if request.Type == protocol.Move {
		if failure.Next == 0 {
			failure.Next = p.session.NextMove(ctx)
		}
		// An "n" that is no whole number is read as 0.
		if request.N != nil && (*request.N != 0 || !refusal.Is(err, refusal.BadMessage)) {
			failure.N = request.N
		}
	}
	var refused bool
	if failure.Error, refused = refusal.Of(err); !refused {
		p.Log.Warn("a message failed", "type", request.Type, "error", err)
	}
	if failure.Code == refusal.BadRequest { // the socket's name for it
		failure.Error = &refusal.Error{Code: refusal.BadMessage, Message: failure.Message}
	}
	p.send(failure)
}

func (p *peer) send(message protocol.Message) { p.session.Conn.Send(protocol.Encode(message)) }

// do carries out any request but a move.
func (p *peer) do(ctx context.Context, q protocol.Request) error {
	if q.Type == protocol.Ping {
		p.send(protocol.Pong{T: q.T, Now: p.Lease.Now()})
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if err := p.checkSignedIn(ctx); err != nil {
		return err
	}
	if decision := decisionFor(p.session.Player, q); decision != nil {
		return p.session.Do(ctx, decision)
	}
	switch q.Type {
	case protocol.Join:
		return p.session.Join(ctx)
	case protocol.Rematch:
		return p.rematch(ctx)
	case protocol.Rename:
		return p.rename(ctx, q.Name)
	case protocol.AddBot, protocol.Hint:
		return p.askSolver(ctx, q)
	case protocol.Say:
		return p.say(ctx, q.Text)
	}
	return refusal.New(refusal.BadMessage, "there is no message of type %.20q", q.Type)
}

// checkSignedIn closes a socket that has outlived its token. Moves are spared
// this read: the room checks its seated players when it is told of a change.
func (p *peer) checkSignedIn(ctx context.Context) error {
	id := p.session.Player
	if id == "" {
		return nil
	}
	found, err := p.Players.Find(ctx, id)
	if err != nil || (found[id].Accepts(p.session.Caller.Credential) && !found[id].Banned) {
		return err
	}
	p.session.Conn.Close(socket.Abuse, live.SignedOut)
	return refusal.New(refusal.Forbidden, live.SignedOut)
}

// decisionFor gives the requests that the room decides alone, or nil.
func decisionFor(player string, q protocol.Request) live.Decision {
	switch q.Type {
	case protocol.Ready, protocol.Unready:
		return func(r *race.Room) (*race.Event, error) { return r.SetReady(player, q.Type == protocol.Ready) }
	case protocol.Leave:
		return func(r *race.Room) (*race.Event, error) { return r.Leave(player) }
	case protocol.Start:
		return func(r *race.Room) (*race.Event, error) { return r.Launch(player) }
	case protocol.Remove:
		return func(r *race.Room) (*race.Event, error) { return r.Remove(player, *q.Seat) }
	case protocol.Skip:
		return func(r *race.Room) (*race.Event, error) { return r.Skip(player) }
	case protocol.Stop:
		return func(r *race.Room) (*race.Event, error) { return r.Stop(player) }
	}
	return nil
}

func (p *peer) rematch(ctx context.Context) error {
	if err := p.Meter.Bucket(limits.NewRooms, p.client).Take(); err != nil {
		return err
	}
	if err := p.Organiser.Rematch(ctx, p.session.Code(), p.session.Player); err != nil {
		return err
	}
	return p.session.SendRoom(ctx) // a repeated request changes nothing, and is answered too
}

func (p *peer) askSolver(ctx context.Context, q protocol.Request) error {
	if err := p.Meter.Bucket(limits.SolverWork, p.client).Take(); err != nil {
		return err
	}
	if q.Type == protocol.AddBot {
		return p.Organiser.AddBot(ctx, p.session.Code(), p.session.Player, q.Level)
	}
	after, move, err := p.Organiser.Hint(ctx, p.session.Code(), p.session.Player)
	if err == nil {
		p.send(protocol.Advice{N: after, Move: move})
	}
	return err
}

func (p *peer) say(ctx context.Context, text string) error {
	if p.NoChat {
		return refusal.New(refusal.Forbidden, "chat is turned off on this server")
	}
	if err := p.Meter.Bucket(limits.ChatLines, p.session.Player).Take(); err != nil {
		return err
	}
	return p.session.Say(ctx, text)
}

func (p *peer) rename(ctx context.Context, name string) error {
	if p.session.Player == "" {
		return live.ErrAnonymous
	}
	renamed, err := p.Players.Rename(ctx, p.session.Player, name)
	if err != nil {
		return err
	}
	return p.session.Renamed(ctx, renamed)
}
