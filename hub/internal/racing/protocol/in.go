// Package protocol lists the websocket's messages: in.go those that a client
// sends, out.go and room.go those that the server does.
package protocol

import (
	"encoding/json"
	"errors"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// The types of Request.
const (
	Join    = "join"
	Ready   = "ready"
	Unready = "unready"
	Leave   = "leave"
	Start   = "start"
	Remove  = "remove" // Seat
	Move    = "move"   // N, Move, and optionally Card
	Stop    = "stop"
	Rematch = "rematch"
	Rename  = "rename" // Name
	AddBot  = "addBot" // optionally Level
	Skip    = "skip"
	Hint    = "hint"
	Pause   = "pause" // optionally Away
	Resume  = "resume"
	Say     = "chat" // Text
	Ping    = "ping" // optionally T
)

// Request is any message from a client.
type Request struct {
	Type  string  `json:"type"`
	N     *int    `json:"n"`
	Move  string  `json:"move"`
	Card  string  `json:"card"`
	Seat  *int    `json:"seat"`
	Name  string  `json:"name"`
	Level string  `json:"level"`
	Text  string  `json:"text"`
	T     float64 `json:"t"`
	Away  bool    `json:"away"`
}

// Parse reads a message and checks that it has the fields that its type
// needs. With an error it gives what could be read.
func Parse(data []byte) (Request, error) {
	var q Request
	err := json.Unmarshal(data, &q)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return q, refusal.New(refusal.BadMessage, "%q cannot be a %s", mismatch.Field, mismatch.Value)
	}
	switch {
	case err != nil || q.Type == "":
		return q, refusal.New(refusal.BadMessage, `a message is one JSON object with a "type"`)
	case q.Type == Move && (q.N == nil || q.Move == ""):
		return q, refusal.New(refusal.BadMessage, `a move needs "n" and "move"`)
	case q.Type == Remove && q.Seat == nil:
		return q, refusal.New(refusal.BadMessage, `remove needs a "seat"`)
	}
	return q, nil
}
