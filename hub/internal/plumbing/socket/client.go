package socket

import (
	"context"
	"fmt"
	"net/http"

	"nhooyr.io/websocket"
)

// Client is the other end of a socket, with which tests play.
type Client struct{ ws *websocket.Conn }

// RefusedError is an upgrade that got another answer.
type RefusedError struct{ Status int }

func (e RefusedError) Error() string {
	return fmt.Sprintf("the upgrade was answered with %d", e.Status)
}

// Dial opens a socket.
func Dial(ctx context.Context, url string, header http.Header) (*Client, error) {
	ws, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library does
	if err != nil && response != nil {
		return nil, RefusedError{response.StatusCode}
	} else if err != nil {
		return nil, err
	}
	ws.SetReadLimit(-1)
	return &Client{ws}, nil
}

// Read waits for a message. If ctx ends first, the socket is closed.
func (c *Client) Read(ctx context.Context) ([]byte, error) {
	_, text, err := c.ws.Read(ctx)
	return text, err
}

// Write sends a text message.
func (c *Client) Write(ctx context.Context, text []byte) error {
	return c.ws.Write(ctx, websocket.MessageText, text)
}

// Drop cuts the connection without a goodbye.
func (c *Client) Drop() { _ = c.ws.CloseNow() }
