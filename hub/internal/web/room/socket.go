package room

import (
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/features/partyaudience"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/web/network"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	pages "github.com/canfield-race/canfield/views/room"
	"github.com/canfield-race/canfield/views/watch"
)

// target is one socket in a room.
type target struct {
	*network.Peer
	// party is "" unless the room is a round.
	code, party string
	membership  *partyaudience.Follower
}

func connect(c *shared.Call, f shared.Found) error {
	p := network.NewPeer(c, f.Code)
	query := c.URL.Query()
	page := query.Get("page")
	t := &target{Peer: p, code: f.Code, party: f.Private.Party}
	visitor := audience.Visitor{Viewer: f.Who, Caller: c.Caller, NoBoards: query.Get("boards") == "none"}
	if c.OnTV {
		visitor.Page = watch.Screen{Origin: c.Origin, InParty: page == "party-tv", Overlay: c.OnOverlay(), Resent: true}
	} else if page != "" {
		visitor.Page = pages.Frame{Origin: c.Origin, Watch: page == "watch", InParty: page == "party", Chat: !c.NoChat, Resent: true}
	}
	// A page whose player the browser no longer holds can still watch, unless that
	// would pass for its player's own game.
	turnedAway := c.Stale != "" && page != "watch" && f.SeatOf(query.Get(shared.ShownField)) != nil
	var connections *limits.Bucket
	if player := visitor.Viewer.Player; f.SeatOf(player) != nil {
		connections = c.Meter.Bucket(limits.Connections, shared.Within(f.Code, player))
	}
	return p.Serve(c, connections, func(ctx context.Context) network.Target {
		if turnedAway {
			t.Close("closed." + string(c.Stale))
			return nil
		}
		var err error
		if t.Room, err = t.Audiences.Attach(ctx, t.code, visitor, t.Out); err != nil {
			t.Out.Close(socket.TryAgain, "the room is not available")
			return nil
		}
		if player := visitor.Viewer.Player; t.party != "" && player != "" {
			t.membership = t.PartyAudiences.FollowMembership(ctx, t.party, player, t.Room.SetOusted)
		}
		return t
	})
}

func (t *target) Detach() {
	if t.membership != nil {
		t.membership.Leave()
	}
	t.Room.Detach()
}

func (t *target) Do(ctx context.Context, q protocol.Request) (err error) {
	if t.party != "" && slices.Contains([]string{protocol.Ready, protocol.Leave, protocol.Say, protocol.Rename}, q.Type) {
		if err := t.Parties.Stay(ctx, t.party, t.Caller.ID); err != nil && !errors.Is(err, parties.ErrNoParty) {
			return err
		}
	}
	switch player := t.Caller.ID; q.Type {
	case protocol.Boards:
		err = t.Room.ChooseBoards(q.Seats)
	case protocol.Say:
		if err = t.Matchmaker.MayChat(ctx, t.Room.Rematch(), player); err == nil {
			err = t.Room.Say(ctx, q.Text, q.Key)
		}
	case protocol.Rename:
		if _, err = t.Rename(ctx, player, q.Name); err == nil {
			t.Room.ReadNames(ctx)
		}
	case protocol.Hint:
		var advice protocol.Advice
		if advice.N, advice.Move, err = t.Requests.Hint(ctx, t.code, player); err == nil {
			t.Send(advice)
		}
	default:
		if err = t.Requests.InRoom(ctx, t.code, t.party, player, q); err == nil && q.Type == protocol.Rematch {
			t.Room.SendRoom() // a repeated request changes nothing, and is answered too
		}
	}
	return err
}
