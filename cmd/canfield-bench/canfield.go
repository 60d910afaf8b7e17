package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/canfield-race/canfield/rules"
)

// canfieldProtocol is the public protocol of docs/protocol.md.
type canfieldProtocol struct{}

func (canfieldProtocol) create(ctx context.Context, addr string, r *room) (err error) {
	for _, player := range r.players {
		if player.token, err = newPlayer(ctx, addr); err != nil {
			return err
		}
	}
	r.code, err = newRoom(ctx, addr, "/api/v1/rooms", r.players[0].token, map[string]any{"variant": variant, "seed": seed, "countdown": 0, "seats": len(r.players)})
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
	if first && c.seat != spectator {
		opening = []string{`{"type":"join"}`, `{"type":"ready"}`}
	}
	return "/api/v1/rooms/" + c.room.code + "/ws", opening
}

func (canfieldProtocol) move(_, n int, m rules.Move) []byte {
	return fmt.Appendf(nil, `{"type":"move","n":%d,"move":"%s"}`, n, m)
}

func (canfieldProtocol) hear(c *client, message []byte) error {
	switch {
	case bytes.HasPrefix(message, []byte(`{"type":"error"`)):
		return fmt.Errorf("the server refused: %s", message)
	case !bytes.HasPrefix(message, []byte(`{"type":"board"`)):
		return nil
	}
	// A player gets only its own board, in whichever seat it got, and a spectator every seat's in order.
	seat := c.seat
	if seat == spectator {
		seat = numberAfter(message, `"seat":`)
	}
	err := c.sawBoardOf(seat, message)
	if !c.inside.Load() && (c.seat != spectator || seat == len(c.room.players)-1) {
		c.inside.Store(true)
	}
	return err
}
