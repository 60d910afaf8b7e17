package browsertest

import (
	"bytes"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const oneWay = 100 * time.Millisecond

// slowLine is a proxy that adds 200 ms to each round trip.
type slowLine struct {
	url string
	// Nothing passes while held is locked.
	held sync.RWMutex

	mu    sync.Mutex
	conns []net.Conn
	// deaf is set while websockets are cut as they open, and pages still load.
	deaf atomic.Bool
}

func newSlowLine(t *testing.T, site string) *slowLine {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	line := &slowLine{url: "http://" + listener.Addr().String()}
	t.Cleanup(func() { listener.Close(); line.cut() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", strings.TrimPrefix(site, "http://"))
			if err != nil {
				near.Close()
				continue
			}
			line.mu.Lock()
			line.conns = append(line.conns, near, far)
			line.mu.Unlock()
			go line.carry(near, far)
			go line.carry(far, near)
		}
	}()
	return line
}

func (l *slowLine) carry(from, to net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	go func() {
		defer close(packets)
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil || (l.deaf.Load() && bytes.Contains(buffer[:n], []byte("Upgrade: websocket"))) {
				return
			}
			packets <- packet{slices.Clone(buffer[:n]), time.Now().Add(oneWay)}
		}
	}()
	defer to.Close()
	for p := range packets {
		time.Sleep(time.Until(p.due)) // the delay that is under test
		l.held.RLock()
		_, _ = to.Write(p.data) // a cut line ends the reader too
		l.held.RUnlock()
	}
}

func (l *slowLine) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		conn.Close()
	}
	l.conns = nil
}

// whileHeld runs do while nothing reaches the server or comes from it.
func (l *slowLine) whileHeld(do func()) {
	l.held.Lock()
	defer l.held.Unlock()
	do()
}
