package socket

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"go.uber.org/goleak"
	"nhooyr.io/websocket"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is a server on a real port whose sockets echo each message.
type site struct {
	*testing.T
	sockets *Server
	http    *httptest.Server
	opened  chan pair
}

// pair is both ends of a socket.
type pair struct {
	*testing.T
	*Conn
	client *Client
	// ended is closed once the socket has ended.
	ended chan struct{}
}

func startSite(t *testing.T, sockets *Server, start func(http.Handler) *httptest.Server) *site {
	s := &site{T: t, sockets: sockets, opened: make(chan pair, 1)}
	s.http = start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sockets.Upgrade(w, r, func(conn *Conn) {
			p := pair{T: t, Conn: conn, ended: make(chan struct{})}
			s.opened <- p
			conn.Listen(func(text []byte) { conn.Write(text) }, func() { close(p.ended) })
		})
	}))
	t.Cleanup(s.http.Close)
	t.Cleanup(sockets.Shutdown)
	return s
}

func plainSite(t *testing.T) *site { return startSite(t, new(Server), httptest.NewServer) }

// onBothPaths runs a test with direct writes, and under TLS, which has none.
func onBothPaths(t *testing.T, test func(*site)) {
	t.Run("plain", func(t *testing.T) { test(plainSite(t)) })
	t.Run("TLS", func(t *testing.T) { test(startSite(t, new(Server), httptest.NewTLSServer)) })
}

func patiently(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	t.Cleanup(cancel)
	return ctx
}

func (s *site) dial() *Client {
	s.Helper()
	ws, _, err := websocket.Dial(patiently(s.T), s.http.URL, &websocket.DialOptions{HTTPClient: s.http.Client()}) //nolint:bodyclose // the library does
	if err != nil {
		s.Fatal(err)
	}
	ws.SetReadLimit(-1)
	client := &Client{ws}
	s.Cleanup(client.Drop)
	return client
}

func (s *site) open() pair {
	s.Helper()
	client := s.dial()
	p := testkit.Receive(s, s.opened)
	p.client = client
	return p
}

func (p pair) write(text string) {
	p.Helper()
	if err := p.client.Write(patiently(p.T), []byte(text)); err != nil {
		p.Fatal(err)
	}
}

func (p pair) expect(texts ...string) {
	p.Helper()
	for _, want := range texts {
		if got, err := p.client.Read(patiently(p.T)); err != nil || string(got) != want {
			p.Fatalf("got %.40q (%d bytes), %v; want %.40q (%d bytes)", got, len(got), err, want, len(want))
		}
	}
}

func (p pair) expectClose(want CloseCode) {
	p.Helper()
	if got, err := p.client.Read(patiently(p.T)); CodeOf(err) != want {
		p.Fatalf("got %.40q, %v; want close code %d", got, err, want)
	}
	testkit.Receive(p, p.ended)
}

// clog sends more than Linux lets both ends of a connection buffer. From then on
// messages wait, until the client reads.
func (p pair) clog() { p.Write(make([]byte, 16<<20)) }
