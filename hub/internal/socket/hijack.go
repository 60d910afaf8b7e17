package socket

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"time"
)

// These take the place of net/http's two buffers of 4 KiB.
const (
	readBufferBytes = 128
	// controlFrameBytes holds any control frame, so controlWriter gets it whole.
	controlFrameBytes = 128
)

// hijacker links a Conn to the connection that the library takes over. It also
// reaches through wrapped ResponseWriters, which the library does not.
type hijacker struct {
	http.ResponseWriter
	conn *Conn
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	raw, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn.link = newLink(raw)
	// The library keeps what is buffered, and then reads from the connection.
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	reader := bufio.NewReaderSize(bytes.NewReader(early), max(len(early), readBufferBytes))
	_, _ = reader.Peek(len(early))
	writer := bufio.NewWriterSize(controlWriter{h.conn}, controlFrameBytes)
	return raw, bufio.NewReadWriter(reader, writer), raw.SetDeadline(time.Time{})
}
