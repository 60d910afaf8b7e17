package socket

import (
	"fmt"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"nhooyr.io/websocket"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestEveryLengthIsFramed(t *testing.T) {
	onBothPaths(t, func(s *site) {
		p := s.open()
		for _, size := range []int{0, 1, 125, 126, 127, 16 << 10, 65535, 65536} {
			text := strings.Repeat("x", size)
			p.Write([]byte(text))
			p.expect(text)
		}
	})
}

func TestMessagesSentAheadAreAnsweredInOrder(t *testing.T) {
	onBothPaths(t, func(s *site) {
		p := s.open()
		var texts []string
		for i := range 1024 {
			texts = append(texts, strconv.Itoa(i))
			p.write(texts[i])
		}
		p.expect(texts...)
	})
}

func TestShortLongAndFragmentedMessagesFollowEachOther(t *testing.T) {
	onBothPaths(t, func(s *site) {
		p := s.open()
		var texts []string
		for size := range 3 * bufferBytes {
			long := strings.Repeat("é", size)
			p.write(long)
			p.write(strconv.Itoa(size))
			pieces, err := p.client.ws.Writer(patiently(t), websocket.MessageText)
			testkit.Must(t, err)
			fmt.Fprint(pieces, "a")
			fmt.Fprint(pieces, long)
			testkit.Must(t, pieces.Close())
			texts = append(texts, long, strconv.Itoa(size), "a"+long)
			if size%8 == 7 {
				p.expect(texts...)
				texts = nil
			}
		}
	})
}

func TestNothingFollowsAClose(t *testing.T) {
	p := plainSite(t).open()
	p.Write([]byte("before"))
	p.Close(Abuse, "enough")
	p.Write([]byte("after"))
	p.expect("before")
	p.expectClose(Abuse)
}

func TestClientsPingIsAnswered(t *testing.T) {
	p := plainSite(t).open()
	testkit.Must(t, p.client.ws.Ping(p.client.ws.CloseRead(patiently(t))))
}

// The client has no other reader, which could take the answer from its Close.
func TestClientsGoodbyeIsAnswered(t *testing.T) {
	p := plainSite(t).open()
	testkit.Must(t, p.client.ws.Close(websocket.StatusNormalClosure, strings.Repeat("x", 123)))
	testkit.Receive(t, p.ended)
}

func TestClientThatVanishesWhileBehindEndsItsSocket(t *testing.T) {
	p := plainSite(t).open()
	p.clog()
	p.write("answered behind the rest")
	p.client.Drop()
	testkit.Receive(t, p.ended)
}

func TestSilentClientIsDropped(t *testing.T) {
	s := startSite(t, &Server{silenceLimit: 300 * time.Millisecond}, httptest.NewServer)
	silent, behind := s.open(), s.open()
	behind.clog()
	testkit.Receive(t, silent.ended)
	testkit.Receive(t, behind.ended)
}

func TestQuietClientIsPingedAndStaysIfItAnswers(t *testing.T) {
	const limit = 3 * time.Hour
	p := startSite(t, &Server{silenceLimit: limit}, httptest.NewServer).open()
	p.client.ws.CloseRead(t.Context()) // the library answers pings only during a read
	for range 2 {
		p.link.lastHeard.Add(-int64(limit * 2 / 3))
		testkit.Want(t, "it stays", p.keepAlive(), true)
		testkit.Eventually(t, "it has answered", func() bool { return p.link.silence() < limit/3 })
	}
	p.link.lastHeard.Add(-int64(limit))
	testkit.Want(t, "it stays after the limit", p.keepAlive(), false)
}

func TestShutdownClosesWithRestart(t *testing.T) {
	s := plainSite(t)
	polite, deaf := s.open(), s.open()
	deaf.clog()
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.sockets.Shutdown()
	}()
	polite.expectClose(Restart)
	testkit.Receive(t, done)
	testkit.Receive(t, deaf.ended)
	if _, err := s.dial().Read(patiently(t)); CodeOf(err) != Restart {
		t.Errorf("a late socket got %v", err)
	}
}
