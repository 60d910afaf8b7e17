package web

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/features/partyaudience"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/views"
)

// partySocket opens websockets to parties.
type partySocket struct {
	sockets   *sockets
	find      partyFinder
	chat      bool
	audiences *partyaudience.Audiences
	parties   *parties.Parties
}

// partyTarget is one socket at a party.
type partyTarget struct {
	partySocket
	peer     *peer
	code     string
	page     partyaudience.Page
	follower *partyaudience.Follower
}

func (ps partySocket) open(c *call) error {
	page := c.URL.Query().Get("page")
	if page == partyScreen {
		c.onBigScreen()
	}
	found, err := ps.find.byCode(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	p, err := ps.sockets.newPeer(c, found.Code)
	if err != nil {
		return err
	}
	t := &partyTarget{partySocket: ps, peer: p, code: found.Code}
	if frame := (views.Frame{Origin: c.origin, InParty: true, Chat: ps.chat, Overlay: c.onOverlay()}); c.bigScreen {
		t.page = bigScreenParty{frame}
	} else if page != "" {
		t.page = partyPart{frame}
	}
	return p.serve(c, t, nil)
}

func (t *partyTarget) attach(ctx context.Context) error {
	t.follower = t.audiences.Attach(ctx, t.code, t.peer.caller.ID, t.page, t.peer.out)
	return nil
}

func (t *partyTarget) detach() { t.follower.Leave() }

// do answers with the party, whether or not that changed.
func (t *partyTarget) do(ctx context.Context, q protocol.Request) (err error) {
	switch player, known := t.peer.caller.ID, false; q.Type {
	case protocol.Join:
		err = t.parties.Join(ctx, t.code, player)
	case protocol.Leave:
		err = t.parties.Leave(ctx, t.code, player)
	default:
		if known, err = askParty(ctx, t.parties, t.code, player, q); !known {
			return refusal.ForPrograms(refusal.BadMessage, "a party has no message of type %.20q: play and chat on its room's socket", q.Type)
		}
	}
	if err == nil {
		t.follower.Refresh(ctx)
		t.follower.Resend()
	}
	return err
}

// askParty carries out a request that is a host's to make, and reports whether it was one.
func askParty(ctx context.Context, all *parties.Parties, code, player string, q protocol.Request) (known bool, err error) {
	var request parties.Request
	switch q.Type {
	case protocol.AddBot:
		return true, all.AddBot(ctx, code, player, q.Level)
	case protocol.NameParty:
		return true, all.Rename(ctx, code, player, q.Name)
	case protocol.Configure:
		request = func(p *party.Party, by party.Asker) (*party.Event, error) {
			return p.Configure(by, party.Settings{Options: *q.Options, Rounds: q.Rounds})
		}
	case protocol.HeadStart:
		request = func(p *party.Party, by party.Asker) (*party.Event, error) {
			return p.GiveHeadStart(by, q.Player, race.HeadStart{Cards: q.Cards, Hints: q.Hints})
		}
	case protocol.Remove:
		if q.Player == "" {
			return true, refusal.ForPrograms(refusal.BadMessage, `a party has no seats: remove needs a "player"`)
		}
		request = func(p *party.Party, by party.Asker) (*party.Event, error) { return p.Remove(by, q.Player) }
	case protocol.Restore:
		request = func(p *party.Party, by party.Asker) (*party.Event, error) { return p.Restore(by, q.Player) }
	case protocol.HandOver:
		request = func(p *party.Party, by party.Asker) (*party.Event, error) { return p.HandOver(by, q.Player) }
	case protocol.Lock, protocol.Unlock:
		request = func(p *party.Party, by party.Asker) (*party.Event, error) { return p.Lock(by, q.Type == protocol.Lock) }
	case protocol.EndSeries:
		request = (*party.Party).End
	case protocol.NewSeries:
		request = (*party.Party).Renew
	default:
		return false, nil
	}
	return true, all.Ask(ctx, code, player, request)
}
