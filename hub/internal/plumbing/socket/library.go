package socket

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"nhooyr.io/websocket"
)

// A socket borrows a Conn of the library's for its handshake, and for each message that
// readShort leaves. Not keeping one, with its goroutine, saves 32% of the memory a socket.

// bufferBytes holds a move, or any control frame, in place of net/http's 4 KiB.
const bufferBytes = 128

var errBinary = errors.New("a message must be text")

// hijacker is the ResponseWriter from which the library takes a connection.
type hijacker struct {
	http.ResponseWriter
	hijack func() (net.Conn, *bufio.ReadWriter, error)
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := h.hijack()
	return keptOpen{conn}, buffers, err
}

type keptOpen struct{ net.Conn }

func (keptOpen) Close() error { return nil }

// handshake answers a request and, unless it fails, links c to its connection.
func (c *Conn) handshake(w http.ResponseWriter, r *http.Request) error {
	ws, err := websocket.Accept(hijacker{w, func() (net.Conn, *bufio.ReadWriter, error) {
		raw, buffers, err := http.NewResponseController(w).Hijack() // which reaches through wrappers, as the library does not
		if err != nil {
			return nil, nil, err
		}
		early, _ := buffers.Peek(buffers.Reader.Buffered())
		c.linkTo(raw, bytes.Clone(early)) // so that the large buffer is let go
		return raw, buffers, raw.SetDeadline(time.Time{})
	}}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err == nil {
		_ = ws.CloseNow()
	}
	return err
}

// linkTo buffers what the client sent right behind its handshake. Anywhere else, that
// would wait for the client to send more.
func (c *Conn) linkTo(raw net.Conn, early []byte) {
	c.link = newLink(raw)
	if !c.server.Unmetered {
		c.link.overhead = new(overhead)
	}
	c.incoming = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(early), c.link), max(len(early), bufferBytes))
	_, _ = c.incoming.Peek(len(early))
}

// The library makes a Conn only by a handshake, so it is shown this one, whose answer is dropped.
var repeatedHandshake = &http.Request{Method: http.MethodGet, ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{
	"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
}}

type droppedAnswer http.Header

func (a droppedAnswer) Header() http.Header          { return http.Header(a) }
func (droppedAnswer) WriteHeader(int)                {}
func (droppedAnswer) Write(body []byte) (int, error) { return len(body), nil }

// readAny waits for the next message, however it is framed, and answers the control frames before it.
func (c *Conn) readAny() ([]byte, error) {
	ws, err := websocket.Accept(hijacker{droppedAnswer{}, func() (net.Conn, *bufio.ReadWriter, error) {
		return c.link, bufio.NewReadWriter(c.incoming, bufio.NewWriterSize(controlWriter{c}, bufferBytes)), nil
	}}, repeatedHandshake, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = ws.CloseNow() }()
	ws.SetReadLimit(MaxMessageBytes)
	kind, message, err := ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	if kind != websocket.MessageText {
		return nil, errBinary
	}
	return io.ReadAll(forgiven{message, c.link.overhead})
}
