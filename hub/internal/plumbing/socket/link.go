package socket

import (
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/quickconn"
)

const lingerBytes = 64 << 20

// link is the connection under a socket. Messages are written straight to it,
// because a write through the library cannot be tried without blocking: it
// needs a goroutine of its own, and a Conn that is kept. This saves 36% of the
// memory a socket, the kept Conn included, and 7% of the CPU a move.
type link struct {
	*quickconn.Conn
	// lastHeard is when the client last sent anything, as time since epoch.
	lastHeard atomic.Int64
	overhead  *overhead // belongs to the reader
}

// epoch lets times be kept as integers, on the monotonic clock.
var epoch = time.Now()

func newLink(conn net.Conn) *link {
	l := &link{Conn: quickconn.New(conn)}
	l.lastHeard.Store(int64(time.Since(epoch)))
	return l
}

func (l *link) Read(into []byte) (int, error) {
	n, err := l.Conn.Read(into)
	now := time.Since(epoch)
	l.lastHeard.Store(int64(now))
	if flooded := l.overhead.read(n, now); flooded != nil {
		return 0, flooded
	}
	if err != nil {
		return n, net.ErrClosed // the library would take io.EOF for the end of a message
	}
	return n, nil
}

// linger reads until the client hangs up. To close with its bytes unread would reset the
// connection, and the client would lose the close frame.
func (l *link) linger() {
	if half, ok := l.Conn.Conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		_, _ = io.CopyN(io.Discard, l.Conn, lingerBytes)
	}
}

func (l *link) silence() time.Duration {
	heard := time.Duration(l.lastHeard.Load())
	return time.Since(epoch) - heard
}
