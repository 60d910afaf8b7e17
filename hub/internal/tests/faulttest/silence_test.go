//go:build unix

package faulttest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func upgradeRequest(code string) string {
	return "GET /api/v1/rooms/" + code + "/ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
}

func TestSlowAndSilentConnectionsAreClosed(t *testing.T) {
	t.Parallel()
	testkit.OnlyInAll(t, "long fault runs")
	site := startFleet(t, 1, onFile(t)).site(0)
	code := site.Player("Ada").NewRoom(`{"seed":"any"}`)
	for name, c := range map[string]struct {
		says  string
		limit time.Duration
	}{
		"nothing":          {"", 10 * time.Second},
		"half a header":    {"GET / HTTP/1.1\r\nHost: a\r\n", 10 * time.Second},
		"half a body":      {"POST /api/v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{", 20 * time.Second},
		"a mute websocket": {upgradeRequest(code), 45 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			began := time.Now()
			conn, err := net.Dial("tcp", strings.TrimPrefix(site.URL, "http://"))
			testkit.Must(t, err)
			defer conn.Close()
			testkit.Must(t, conn.SetDeadline(began.Add(c.limit+testkit.Patience)))
			_, err = io.WriteString(conn, c.says)
			testkit.Must(t, err)
			_, err = io.Copy(io.Discard, conn)
			want(t, "still open", os.IsTimeout(err), false)
			want(t, "closed before the limit", time.Since(began) < c.limit-time.Second, false)
		})
	}
}

// narrowConn reaches a handler through buffers that a few boards fill.
func narrowConn(t *testing.T, handler http.Handler) net.Conn {
	const bufferBytes = 4096
	server := httptest.NewUnstartedServer(handler)
	server.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		_ = conn.(*net.TCPConn).SetWriteBuffer(bufferBytes)
		return ctx
	}
	server.Start()
	t.Cleanup(server.Close)
	dialer := net.Dialer{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) {
			_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, bufferBytes)
		})
	}}
	conn, err := dialer.Dial("tcp", server.Listener.Addr().String())
	testkit.Must(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestSpectatorWhoNeverReadsHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	const moves = 400
	site := nodetest.OnFile(t).Start()
	racer := nodetest.Race(`"seed":"vec-0"`, site.Player("Ada"))[0]
	watcher := narrowConn(t, site.Handler)
	_, err := io.WriteString(watcher, upgradeRequest(racer.Code))
	testkit.Must(t, errors.Join(err, watcher.SetDeadline(time.Now().Add(3*testkit.Patience))))
	// readUntil also ends when the node has given up on the spectator.
	var heard []byte
	readUntil := func(text string) {
		for buffer := make([]byte, 4096); err == nil && !bytes.Contains(heard, []byte(text)); {
			var n int
			n, err = watcher.Read(buffer)
			heard = append(heard, buffer[:n]...)
		}
		want(t, "neither "+text+" nor the end came", os.IsTimeout(err), false)
	}
	readUntil(`"type":"board"`)
	testkit.Must(t, err)

	for range moves {
		racer.Play("d")
	}
	readUntil(fmt.Sprintf(`"n":%d,`, moves))
	want(t, "boards were skipped, not queued", bytes.Count(heard, []byte(`"type":"board"`)) < moves/2, true)
}
