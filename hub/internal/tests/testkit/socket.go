package testkit

import (
	"context"
	"fmt"
	"net/http"

	"nhooyr.io/websocket"
)

// Socket is the client's end of a websocket, with which tests play.
type Socket struct{ WS *websocket.Conn }

// RefusedError is an upgrade that got another answer.
type RefusedError struct{ Status int }

func (e RefusedError) Error() string {
	return fmt.Sprintf("the upgrade was answered with %d", e.Status)
}

// Dial opens a socket.
func Dial(ctx context.Context, url string, header http.Header) (*Socket, error) {
	ws, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library does
	if err != nil && response != nil {
		return nil, RefusedError{response.StatusCode}
	} else if err != nil {
		return nil, err
	}
	ws.SetReadLimit(-1)
	return &Socket{ws}, nil
}

// Read waits for a message. If ctx ends first, the socket is closed.
func (c *Socket) Read(ctx context.Context) ([]byte, error) {
	_, text, err := c.WS.Read(ctx)
	return text, err
}

// Write sends a text message.
func (c *Socket) Write(ctx context.Context, text []byte) error {
	return c.WS.Write(ctx, websocket.MessageText, text)
}

// Drop cuts the connection without a goodbye.
func (c *Socket) Drop() { _ = c.WS.CloseNow() }
