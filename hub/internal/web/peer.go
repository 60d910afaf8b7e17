package web

import (
	"cmp"
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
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

// target is what a socket is connected to.
type target interface {
	// attach sends the first messages. After a failure, nothing else is called.
	attach(context.Context) error
	// do carries out any request but a ping, or a move if the target is a mover.
	do(context.Context, protocol.Request) error
	detach()
}

// mover takes moves, as audience.Session does.
type mover interface {
	Move(ctx context.Context, n int, move, card string) (next int, err error)
	NextMove() int
}

// peer answers one socket's messages, one at a time.
type peer struct {
	*sockets
	// place is the code of the room or the party.
	client, place string
	// ctx is on behalf of the client, and never ends.
	ctx    context.Context
	out    *broadcast.Session
	target target
	mover  mover // nil on a party's socket
	// caller has no ID if the socket only watches, and onlyWatches then says why.
	caller      account.Caller
	onlyWatches error
	// stale is set for a page whose player the browser no longer is.
	stale *stalePage

	allowance *limits.Bucket
	refusals  int
}

func (p *peer) receive(text []byte) {
	if p.target != nil {
		p.out.Answer(func() { p.answer(text) })
	}
}

func (p *peer) answer(text []byte) {
	request, err := protocol.Parse(text)
	if limited := p.allowance.Take(); limited == nil {
		p.refusals = max(p.refusals-1, 0)
	} else if err, p.refusals = limited, p.refusals+1; p.refusals > maxIgnoredRefusals {
		p.out.Close(socket.Abuse, "too many messages")
	}
	if err == nil {
		err = p.checkStorage(request.Type)
	}
	var failure protocol.Error
	switch moves := request.Type == protocol.Move && p.mover != nil; {
	case moves && err == nil:
		failure.Next, err = p.mover.Move(p.ctx, *request.N, request.Move, request.Card)
	case moves:
		failure.Next = p.mover.NextMove()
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
	refused, known := refusal.Of(err)
	if !known {
		p.log.Warn("a message failed", "type", request.Type, "error", err)
	}
	failure.Answer = refused.Answer(p.ctx)
	if failure.Code == refusal.BadRequest { // the socket's name for it
		failure.Code = refusal.BadMessage
	}
	p.send(failure)
}

func (p *peer) send(message protocol.Message) { p.out.Send(protocol.Encode(message)) }

func (p *peer) do(q protocol.Request) error {
	if q.Type == protocol.Ping {
		p.send(protocol.Pong{T: q.T, Now: p.now()})
		return nil
	}
	ctx, cancel := context.WithTimeout(p.ctx, p.timeout())
	defer cancel()
	if err := p.admit(ctx, q); err != nil {
		return err
	}
	return p.target.do(ctx, q)
}

// admit meters a request, and stores a guest at the first that needs no seat.
func (p *peer) admit(ctx context.Context, q protocol.Request) (err error) {
	if err := p.checkSignedIn(ctx); err != nil {
		return err
	}
	if q.Type == protocol.Join || q.Type == protocol.Queue || q.Type == protocol.Rename || q.Type == protocol.Say {
		if p.onlyWatches != nil {
			return p.onlyWatches
		}
		if p.caller, err = p.identity.keep(ctx, p.client, p.caller); err != nil {
			return err
		}
	}
	return p.meter(q.Type)
}

// meter counts a request against each limit on what it costs.
func (p *peer) meter(request string) error {
	meter := p.identity.meter
	changes := meter.Bucket(limits.Changes, within(p.place, p.client))
	switch request {
	case protocol.Say:
		return meter.Bucket(limits.ChatLines, p.caller.ID).Take()
	case protocol.Rematch, protocol.NewSeries:
		return meter.Bucket(limits.NewRooms, p.client).Take()
	case protocol.Hint:
		return meter.Bucket(limits.SolverWork, p.client).Take()
	case protocol.AddBot, protocol.Configure:
		return cmp.Or(meter.Bucket(limits.SolverWork, p.client).Take(), changes.Take())
	case protocol.Boards, protocol.Rename:
		return nil
	case protocol.Ready, protocol.Leave, protocol.Stop, protocol.Resume, protocol.Skip, protocol.Start:
		return nil // each changes nothing a second time, unless a request that is counted came between
	}
	return changes.Take()
}

// within is whom a limit goes by in one room or party.
func within(code, who string) string { return code + "/" + who }

// checkSignedIn closes a socket that has outlived its token. Moves are spared
// this read: the audience checks seated players when it is told of a change.
func (p *peer) checkSignedIn(ctx context.Context) error {
	if p.caller.ID == "" {
		return nil
	}
	now, err := p.identity.accounts.Authenticate(ctx, p.caller.Token)
	if _, refused := refusal.Of(err); refused || now.Banned {
		p.out.Close(socket.Abuse, audience.SignedOut)
		return refusal.ForPrograms(refusal.Forbidden, audience.SignedOut)
	}
	if err == nil {
		p.caller = now
	}
	return err
}
