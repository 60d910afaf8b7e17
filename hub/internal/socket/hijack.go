package socket

import (
	"bufio"
	"net"
	"net/http"
	"time"
)

// hijacker keeps the connection that the library takes over. It also reaches
// through wrapped ResponseWriters, which the library does not.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn = conn
	return conn, buffers, conn.SetDeadline(time.Time{})
}
