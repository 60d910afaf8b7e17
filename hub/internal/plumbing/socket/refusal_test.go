package socket

import (
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"nhooyr.io/websocket"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestTooLargeMessageClosesWith1009(t *testing.T) {
	onBothPaths(t, func(s *site) {
		largest := strings.Repeat("x", MaxMessageBytes)
		for _, size := range []int{MaxMessageBytes + 1, 16 << 20} {
			p := s.open()
			for range 3 {
				p.write(largest)
				p.expect(largest)
			}
			p.write(strings.Repeat("x", size)) // which fails if the connection is reset
			p.expectClose(1009)
		}
	})
}

func TestTextThatIsNotUTF8ClosesWith1007(t *testing.T) {
	p := plainSite(t).open()
	p.write("café")
	p.expect("café")
	p.write("caf\xe9")
	p.expectClose(1007)
}

func TestFloodOfFramesWithoutAMessageClosesWith1008(t *testing.T) {
	for name, flood := range map[string]func(pair){
		"pings": func(p pair) {
			for i := 0; i < 10_000 && p.client.ws.Ping(patiently(t)) == nil; i++ {
				continue
			}
		},
		"pings among one-byte fragments": func(p pair) {
			message, err := p.client.ws.Writer(t.Context(), websocket.MessageText)
			for i := 0; i < MaxMessageBytes && err == nil; i++ {
				if _, err = io.WriteString(message, "x"); err == nil {
					err = p.client.ws.Ping(patiently(t))
				}
			}
		},
		"empty fragments": func(p pair) {
			message, err := p.client.ws.Writer(t.Context(), websocket.MessageText)
			for i := 0; i < 10_000 && err == nil; i++ {
				_, err = io.WriteString(message, "")
			}
			_ = message.Close()
		},
	} {
		p, closed := plainSite(t).open(), make(chan CloseCode, 1)
		go func() { _, err := p.client.Read(patiently(t)); closed <- CodeOf(err) }()
		flood(p)
		testkit.Want(t, name, testkit.Receive(t, closed), Abuse)
	}
}

func TestUnmeteredServerAnswersEveryPing(t *testing.T) {
	p := startSite(t, &Server{Unmetered: true}, httptest.NewServer).open()
	ctx := p.client.ws.CloseRead(patiently(t))
	for range 2000 {
		testkit.Must(t, p.client.ws.Ping(ctx))
	}
}

func TestPingsAtAnyUsualRateNeverAddUp(t *testing.T) {
	var o overhead
	for now := time.Duration(0); now < time.Hour; now += 300 * time.Millisecond {
		testkit.Must(t, o.read(26, now))
	}
}
