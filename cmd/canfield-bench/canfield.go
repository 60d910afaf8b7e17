package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/canfield-race/canfield/rules"
)

// heldWithin is how far into a board its "held" can be.
const heldWithin = 160

// canfieldProtocol is the public protocol of docs/protocol.md.
type canfieldProtocol struct{}

func (canfieldProtocol) create(ctx context.Context, addr string, r *room, like shape) error {
	for _, player := range r.players {
		var made struct{ Token string }
		if err := post(ctx, addr, "/api/v1/players", "", map[string]string{"name": "Bench"}, &made); err != nil {
			return err
		}
		player.token = made.Token
	}
	options := map[string]any{"variant": variant, "seed": seed, "countdown": 0, "seats": len(r.players), "watch": like.watch}
	if like.party {
		return newParty(ctx, addr, r, options)
	}
	var made struct{ Code string }
	err := post(ctx, addr, "/api/v1/rooms", r.players[0].token, options, &made)
	r.code = made.Code
	return err
}

// newParty makes a room its first round, of the whole deal. Each player also follows the party.
func newParty(ctx context.Context, addr string, r *room, options map[string]any) error {
	var party struct{ Code, Room string }
	options["goal"] = variant.Cards()
	err := post(ctx, addr, "/api/v1/parties", r.players[0].token, map[string]any{"options": options}, &party)
	for i := 0; i < len(r.players) && err == nil; i++ {
		player := r.players[i]
		r.followers = append(r.followers, &client{site: player.site, room: r, seat: follower, addr: player.addr, token: player.token})
		err = post(ctx, addr, "/api/v1/parties/"+party.Code+"/members", player.token, struct{}{}, &party)
	}
	r.code, r.party = party.Room, party.Code
	return err
}

func (canfieldProtocol) enter(c *client) (path string, opening []string) {
	path, page := "/api/v1/rooms/"+c.room.code+"/ws", "watch"
	if c.seat == follower {
		return "/api/v1/parties/" + c.room.party + "/ws", nil
	}
	if c.seat != spectator {
		page, opening = "room", []string{`{"type":"join"}`, `{"type":"ready"}`}
	}
	if c.site.pages {
		path += "?page=" + page
	}
	return path, opening
}

func (canfieldProtocol) move(_, n int, m rules.Move) []byte {
	return fmt.Appendf(nil, `{"type":"move","n":%d,"move":"%s"}`, n, m)
}

func (canfieldProtocol) hear(c *client, message []byte) error {
	c.site.tally.messages.Add(1)
	is := func(kind string) bool { return bytes.HasPrefix(message[len(`{"type":"`):], []byte(kind)) }
	seat := numberAfter(message, `"seat":`)
	switch {
	case is(`error"`):
		return fmt.Errorf("the server refused: %s", message)
	case is(`party"`):
		c.inside.Store(true)
		return nil
	case !is(`board"`) && !is(`progress"`), bytes.Contains(message[:min(len(message), heldWithin)], []byte(`"held":true`)):
		return nil
	case c.seat != spectator && is(`board"`): // its own, in whichever seat it got
		c.room.seated[seat].Store(int64(c.seat))
		defer c.inside.Store(true)
		return c.saw(c.seat, message)
	case c.seat != spectator && c.inside.Load():
		return c.saw((c.seat+1)%len(c.room.players), message)
	case c.seat != spectator:
		return nil
	}
	if seat == len(c.room.players)-1 { // a spectator gets every seat's in order
		defer c.inside.Store(true)
	}
	return c.saw(int(c.room.seated[seat].Load()), message)
}
