package socket

import (
	"io"
	"net"
	"sync/atomic"
	"syscall"
	"time"
)

const lingerBytes = 64 << 20

// link is the connection under a socket. Messages are written straight to it,
// because a write through the library cannot be tried without blocking: it
// needs a goroutine of its own, and two hand-offs to the library's.
type link struct {
	net.Conn
	// raw is nil where there is no descriptor to write to, as under TLS.
	raw syscall.RawConn
	// lastHeard is when the client last sent anything, as time since epoch.
	lastHeard atomic.Int64
	overhead  *overhead // belongs to the reader

	// writeNow's arguments and result are kept here, or each call would allocate.
	attempt func(fd uintptr) bool
	data    []byte
	written int
}

// epoch lets times be kept as integers, on the monotonic clock.
var epoch = time.Now()

func newLink(conn net.Conn) *link {
	l := &link{Conn: conn}
	l.lastHeard.Store(int64(time.Since(epoch)))
	if tcp, ok := conn.(*net.TCPConn); ok {
		l.raw, _ = tcp.SyscallConn() // nil with an error
	}
	l.attempt = func(fd uintptr) bool {
		l.written = writeWithoutBlocking(fd, l.data)
		return true
	}
	return l
}

func (l *link) Read(into []byte) (int, error) {
	n, err := l.Conn.Read(into)
	now := time.Since(epoch)
	l.lastHeard.Store(int64(now))
	if flooded := l.overhead.read(n, now); flooded != nil {
		return 0, flooded
	}
	return n, err
}

// linger reads until the client hangs up. To close with its bytes unread would reset the
// connection, and the client would lose the close frame.
func (l *link) linger() {
	if half, ok := l.Conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		_, _ = io.CopyN(io.Discard, l.Conn, lingerBytes)
	}
}

func (l *link) silence() time.Duration {
	heard := time.Duration(l.lastHeard.Load())
	return time.Since(epoch) - heard
}

// writeNow gives the number of bytes that the kernel took at once. An error is
// left for the blocking write of the rest to find. No other write may be in
// progress.
func (l *link) writeNow(data []byte) int {
	if l.raw == nil {
		return 0
	}
	l.data, l.written = data, 0
	_ = l.raw.Write(l.attempt)
	l.data = nil
	return l.written
}
