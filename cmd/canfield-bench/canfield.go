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

func (canfieldProtocol) create(ctx context.Context, addr string, r *room, like shape) (err error) {
	for _, player := range r.players {
		if player.token, err = newPlayer(ctx, addr); err != nil {
			return err
		}
	}
	options := map[string]any{"variant": variant, "seed": seed, "countdown": 0, "seats": len(r.players), "watch": like.watch}
	if like.party {
		return newParty(ctx, addr, r, options)
	}
	r.code, err = newRoom(ctx, addr, "/api/v1/rooms", r.players[0].token, options)
	return err
}

// newParty makes a room its first round, of the whole deal. Each player also follows the party.
func newParty(ctx context.Context, addr string, r *room, options map[string]any) error {
	var party struct{ Code, Room string }
	options["goal"] = variant.Cards()
	err := call(ctx, "POST", addr, "/api/v1/parties", r.players[0].token, map[string]any{"options": options}, &party)
	for i := 0; i < len(r.players) && err == nil; i++ {
		player := r.players[i]
		r.followers = append(r.followers, &client{site: player.site, room: r, seat: follower, addr: player.addr, token: player.token})
		err = call(ctx, "POST", addr, "/api/v1/parties/"+party.Code+"/members", player.token, nil, &party)
	}
	r.code, r.party = party.Room, party.Code
	return err
}

func newPlayer(ctx context.Context, addr string) (token string, err error) {
	var player struct{ Token string }
	err = call(ctx, "POST", addr, "/api/v1/players", "", map[string]string{"name": "Bench"}, &player)
	return player.Token, err
}

func newRoom(ctx context.Context, addr, path, token string, options any) (code string, err error) {
	var made struct{ Code string }
	err = call(ctx, "POST", addr, path, token, options, &made)
	return made.Code, err
}

func (canfieldProtocol) enter(c *client, first bool) (path string, opening []string) {
	path, page := "/api/v1/rooms/"+c.room.code+"/ws", "watch"
	switch {
	case c.seat == follower:
		return "/api/v1/parties/" + c.room.party + "/ws", nil
	case c.seat != spectator && first:
		opening = []string{`{"type":"join"}`, `{"type":"ready"}`}
		fallthrough
	case c.seat != spectator:
		page = "room"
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
