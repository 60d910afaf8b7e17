package web

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/features/hints"
	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/features/partyaudience"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// roomSocket opens websockets to rooms, and has the features that their messages are taken to.
type roomSocket struct {
	sockets        *sockets
	find           roomFinder
	chat           bool
	audiences      *audience.Audiences
	partyAudiences *partyaudience.Audiences
	parties        *parties.Parties
	matchmaker     *matchmaking.Matchmaker
	bots           *bots.Bots
	hints          *hints.Hints
}

// roomTarget is one socket in a room.
type roomTarget struct {
	*roomSocket
	peer    *peer
	code    string
	visitor *audience.Visitor // nil once the session has it
	// party is "" unless the room is a round.
	party string
	// turnedAway is why the socket is closed at once, or nil.
	turnedAway *stalePage

	session    *audience.Session
	membership *partyaudience.Follower
}

func (rs *roomSocket) open(c *call) error {
	query := c.URL.Query()
	page := query.Get("page")
	if page == roomScreen || page == partyScreen {
		c.onBigScreen()
	}
	room, viewer, err := rs.find.inPath(c)
	if err != nil {
		return err
	}
	p, err := rs.sockets.newPeer(c, room.Code)
	if err != nil {
		return err
	}
	t := &roomTarget{roomSocket: rs, peer: p, code: room.Code, visitor: &audience.Visitor{Viewer: viewer, Caller: c.caller, NoBoards: query.Get("boards") == "none"}}
	if room.Round != nil {
		t.party = room.Round.Party
	}
	frame := views.Frame{Origin: c.origin, Watch: page == "watch", InParty: page == "party" || page == partyScreen, Chat: rs.chat, Resent: true, Overlay: c.onOverlay()}
	if c.bigScreen {
		t.visitor.Page = bigScreenRoom{frame}
	} else if page != "" {
		t.visitor.Page = roomPart{frame}
	}
	// A page whose player the browser no longer is can still watch, unless that
	// would pass for its player's own game.
	if p.stale != nil {
		t.visitor.Viewer, t.visitor.Caller = visibility.Viewer{TV: viewer.TV}, account.Caller{}
		if page != "watch" && room.SeatOf(query.Get(shownField)) != nil {
			t.turnedAway = p.stale
		}
	}
	var connections *limits.Bucket
	if player := t.visitor.Viewer.Player; room.SeatOf(player) != nil {
		connections = p.identity.meter.Bucket(limits.Connections, within(room.Code, player))
	}
	return p.serve(c, t, connections)
}

func (t *roomTarget) attach(ctx context.Context) (err error) {
	out := t.peer.out
	if t.turnedAway != nil {
		out.Close(socket.Abuse, t.turnedAway.cause)
		return t.turnedAway
	}
	if t.session, err = t.audiences.Attach(ctx, t.code, *t.visitor, out); err != nil {
		out.Close(socket.TryAgain, "the room is not available")
		return err
	}
	if t.peer.mover = t.session; t.party != "" && t.visitor.Viewer.Player != "" {
		t.membership = t.partyAudiences.FollowMembership(ctx, t.party, t.visitor.Viewer.Player, t.session.SetOusted)
	}
	t.visitor = nil
	return nil
}

func (t *roomTarget) detach() {
	if t.membership != nil {
		t.membership.Leave()
	}
	t.session.Detach()
}

func (t *roomTarget) do(ctx context.Context, q protocol.Request) error {
	player := t.peer.caller.ID
	if t.party != "" {
		if isParty, err := t.forward(ctx, q); isParty {
			return err
		}
	}
	switch q.Type {
	case protocol.Rematch:
		return t.rematch(ctx, player)
	case protocol.Rename:
		return t.rename(ctx, player, q.Name)
	case protocol.AddBot:
		return t.bots.Add(ctx, t.code, player, q.Level)
	case protocol.Configure:
		return t.matchmaker.Configure(ctx, t.code, player, *q.Options)
	case protocol.Hint:
		return t.hint(ctx, player)
	case protocol.Boards:
		return t.session.ChooseBoards(q.Seats)
	case protocol.Say:
		return t.say(ctx, player, q)
	}
	return t.session.Decide(ctx, q)
}

// forward takes what the host asks of a round to its party, so that it lasts.
func (t *roomTarget) forward(ctx context.Context, q protocol.Request) (isParty bool, err error) {
	if q.Type == protocol.Remove && q.Player == "" {
		room, err := t.audiences.Snapshot(ctx, t.code)
		if err != nil {
			return true, err
		} else if room.Seat(*q.Seat) == nil {
			return true, refusal.ForPrograms(refusal.BadMessage, "nobody has seat %d", *q.Seat)
		}
		q.Player = room.Seat(*q.Seat).Player
	}
	return askParty(ctx, t.parties, t.party, t.peer.caller.ID, q)
}

func (t *roomTarget) rematch(ctx context.Context, player string) error {
	err := t.matchmaker.Rematch(ctx, t.code, player)
	if err == nil {
		t.session.SendRoom() // a repeated request changes nothing, and is answered too
	}
	return err
}

func (t *roomTarget) hint(ctx context.Context, player string) error {
	after, move, err := t.hints.For(ctx, t.code, player)
	if err == nil {
		t.peer.send(protocol.Advice{N: after, Move: move})
	}
	return err
}

func (t *roomTarget) rename(ctx context.Context, player, name string) error {
	_, err := t.peer.identity.rename(ctx, player, name)
	if err == nil {
		t.session.ReadNames(ctx)
	}
	return err
}

// say keeps someone who is removed from a rematch from writing to it through an earlier room.
func (t *roomTarget) say(ctx context.Context, player string, q protocol.Request) error {
	if next := t.session.Rematch(); next != "" {
		newest, err := t.matchmaker.Newest(ctx, next)
		if err == nil && slices.Contains(newest.Removed, player) {
			return refusal.ForPrograms(refusal.Forbidden, "the host removed you from the rematch")
		} else if err != nil && !refusal.Is(err, refusal.NotFound) {
			return err
		}
	}
	return t.session.Say(ctx, q.Text, q.Key)
}
