package web

import (
	"context"
	"log/slog"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/features/hints"
	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

// maxIgnoredRefusals is how many more messages may go over the rate limit than
// keep within it, before the socket is closed.
const maxIgnoredRefusals = 1000

// socketRequests has the features that a socket's messages are taken to.
type socketRequests struct {
	identity   identity
	log        *slog.Logger
	now        func() int64
	timeout    time.Duration
	matchmaker *matchmaking.Matchmaker
	bots       *bots.Bots
	hints      *hints.Hints
}

// peer answers one socket's messages, one at a time.
type peer struct {
	*socketRequests
	code, client string
	out          *broadcast.Session
	session      *audience.Session
	// caller has no ID if the socket only watches, and onlyWatches then says why.
	caller      account.Caller
	onlyWatches error

	allowance *limits.Bucket
	refusals  int
}

func (p *peer) receive(text []byte) { p.out.Answer(func() { p.answer(text) }) }

func (p *peer) answer(text []byte) {
	request, err := protocol.Parse(text)
	if limited := p.allowance.Take(); limited == nil {
		p.refusals = max(p.refusals-1, 0)
	} else if err, p.refusals = limited, p.refusals+1; p.refusals > maxIgnoredRefusals {
		p.out.Close(socket.Abuse, "too many messages")
	}
	var failure protocol.Error
	switch {
	case request.Type == protocol.Move && err == nil:
		failure.Next, err = p.session.Move(context.Background(), *request.N, request.Move, request.Card)
	case request.Type == protocol.Move:
		failure.Next = p.session.NextMove()
	case err == nil:
		err = p.do(request)
	}
	if err == nil {
		return
	}
	// An "n" that is no whole number is read as 0.
	if request.Type == protocol.Move && request.N != nil && (*request.N != 0 || !refusal.Is(err, refusal.BadMessage)) {
		failure.N = request.N
	}
	var refused bool
	if failure.Error, refused = refusal.Of(err); !refused {
		p.log.Warn("a message failed", "type", request.Type, "error", err)
	}
	if failure.Code == refusal.BadRequest { // the socket's name for it
		failure.Error = &refusal.Error{Code: refusal.BadMessage, Message: failure.Message}
	}
	p.send(failure)
}

func (p *peer) send(message protocol.Message) { p.out.Send(protocol.Encode(message)) }

// do carries out any request but a move.
func (p *peer) do(q protocol.Request) error {
	if q.Type == protocol.Ping {
		p.send(protocol.Pong{T: q.T, Now: p.now()})
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), p.timeout)
	defer cancel()
	if err := p.admit(ctx, q); err != nil {
		return err
	}
	switch q.Type {
	case protocol.Rematch:
		return p.rematch(ctx)
	case protocol.Rename:
		return p.rename(ctx, q.Name)
	case protocol.AddBot:
		return p.bots.Add(ctx, p.code, p.caller.ID, q.Level)
	case protocol.Hint:
		return p.hint(ctx)
	case protocol.Say:
		return p.session.Say(ctx, q.Text)
	}
	return p.session.Decide(ctx, q)
}

// admit meters a request, and stores a guest at the first that needs no seat.
func (p *peer) admit(ctx context.Context, q protocol.Request) (err error) {
	if err := p.checkSignedIn(ctx); err != nil {
		return err
	}
	if q.Type == protocol.Join || q.Type == protocol.Rename || q.Type == protocol.Say {
		if p.onlyWatches != nil {
			return p.onlyWatches
		}
		if p.caller, err = p.identity.keep(ctx, p.client, p.caller); err != nil {
			return err
		}
	}
	switch meter := p.identity.meter; q.Type {
	case protocol.Rematch:
		return meter.Bucket(limits.NewRooms, p.client).Take()
	case protocol.AddBot, protocol.Hint:
		return meter.Bucket(limits.SolverWork, p.client).Take()
	case protocol.Say:
		return meter.Bucket(limits.ChatLines, p.caller.ID).Take()
	}
	return nil
}

// checkSignedIn closes a socket that has outlived its token. Moves are spared
// this read: the audience checks seated players when it is told of a change.
func (p *peer) checkSignedIn(ctx context.Context) error {
	if p.caller.ID == "" {
		return nil
	}
	now, err := p.identity.accounts.Authenticate(ctx, p.caller.Token)
	if _, refused := refusal.Of(err); refused || now.Banned {
		p.out.Close(socket.Abuse, audience.SignedOut)
		return refusal.New(refusal.Forbidden, audience.SignedOut)
	}
	if err == nil {
		p.caller = now
	}
	return err
}

func (p *peer) rematch(ctx context.Context) error {
	err := p.matchmaker.Rematch(ctx, p.code, p.caller.ID)
	if err == nil {
		p.session.SendRoom() // a repeated request changes nothing, and is answered too
	}
	return err
}

func (p *peer) hint(ctx context.Context) error {
	after, move, err := p.hints.For(ctx, p.code, p.caller.ID)
	if err == nil {
		p.send(protocol.Advice{N: after, Move: move})
	}
	return err
}

func (p *peer) rename(ctx context.Context, name string) error {
	_, err := p.identity.accounts.Rename(ctx, p.caller.ID, name)
	if err == nil {
		p.session.ReadNames(ctx)
	}
	return err
}
