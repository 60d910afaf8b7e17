package socket

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"time"
)

// bufferBytes holds a move, or any control frame. Two such buffers take the
// place of net/http's two of 4 KiB.
const bufferBytes = 128

// hijacker links a Conn to the connection that the library takes over. It also
// reaches through wrapped ResponseWriters, which the library does not.
type hijacker struct {
	http.ResponseWriter
	conn *Conn
	// early is what the client sent right behind its handshake.
	early []byte
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	raw, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.early, _ = buffers.Peek(buffers.Reader.Buffered())
	c := h.conn
	if c.link = newLink(raw); !c.server.Unmetered {
		c.link.overhead = new(overhead)
	}
	c.incoming = bufio.NewReaderSize(c.link, max(len(h.early), bufferBytes))
	return c.link, bufio.NewReadWriter(c.incoming, bufio.NewWriterSize(controlWriter{c}, bufferBytes)), raw.SetDeadline(time.Time{})
}

// restoreEarly puts the early bytes into the read buffer, which the library has
// emptied. Anywhere else they would wait for the client to send more.
func (h *hijacker) restoreEarly() {
	if len(h.early) > 0 {
		h.conn.incoming.Reset(io.MultiReader(bytes.NewReader(h.early), h.conn.link))
		_, _ = h.conn.incoming.Peek(len(h.early))
	}
}
