package socket

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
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

func TestMessageSentWithTheHandshakeIsRead(t *testing.T) {
	conn, err := net.Dial("tcp", plainSite(t).http.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(testkit.Patience))
	const size = 2 * bufferBytes
	text := strings.Repeat("x", size)
	fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
		string([]byte{textFrame, 0x80 | 126, size >> 8, size & 0xff, 0, 0, 0, 0}), text)
	answer := bufio.NewReader(conn)
	response, err := http.ReadResponse(answer, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	frame := make([]byte, 4+size)
	if _, err := io.ReadFull(answer, frame); err != nil || string(frame[4:]) != text {
		t.Errorf("got %q, %v", frame, err)
	}
}

func TestNothingFollowsAClose(t *testing.T) {
	p := plainSite(t).open()
	p.Write([]byte("before"))
	p.Close(Abuse, "enough")
	p.Write([]byte("after"))
	p.expect("before")
	p.expectClose(Abuse)
}

func TestClientsPingAndGoodbyeAreAnswered(t *testing.T) {
	p := plainSite(t).open()
	ctx := p.client.ws.CloseRead(patiently(t))
	if err := p.client.ws.Ping(ctx); err != nil {
		t.Error(err)
	}
	if err := p.client.ws.Close(websocket.StatusNormalClosure, strings.Repeat("x", 123)); err != nil {
		t.Error(err)
	}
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
