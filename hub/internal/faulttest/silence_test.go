//go:build unix

package faulttest

import (
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/testkit"
)

func TestSlowAndSilentConnectionsAreClosed(t *testing.T) {
	t.Parallel()
	site := startFleet(t, 1, onFile(t)).site(0)
	code := site.Player("Ada").NewRoom(`{"seed":"any"}`)
	for name, c := range map[string]struct {
		says  string
		limit time.Duration
	}{
		"nothing":       {"", 10 * time.Second},
		"half a header": {"GET / HTTP/1.1\r\nHost: a\r\n", 10 * time.Second},
		"half a body":   {"POST /api/v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{", 20 * time.Second},
		"a mute websocket": {"GET /api/v1/rooms/" + code + "/ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", 45 * time.Second},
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
