package broadcast

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// pair is both ends of a real socket, whose session echoes each message.
type pair struct {
	*testing.T
	out    *Session
	client *socket.Client
}

func (p *pair) Session() *Session { return p.out }

func open(t *testing.T) *pair {
	sockets, opened := new(socket.Server), make(chan *Session, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sockets.Upgrade(w, r, func(conn *socket.Conn) {
			s := NewSession(conn)
			opened <- s
			conn.Listen(func(text []byte) { s.Answer(func() { s.Send(text) }) }, func() {})
		})
	}))
	t.Cleanup(server.Close)
	t.Cleanup(sockets.Shutdown)
	client, err := socket.Dial(t.Context(), server.URL, nil)
	testkit.Must(t, err)
	t.Cleanup(client.Drop)
	return &pair{t, testkit.Receive(t, opened), client}
}

func (p *pair) read() (string, error) {
	ctx, cancel := context.WithTimeout(p.Context(), testkit.Patience)
	defer cancel()
	text, err := p.client.Read(ctx)
	return string(text), err
}

func (p *pair) expect(texts ...string) {
	p.Helper()
	for _, want := range texts {
		if got, err := p.read(); err != nil || got != want {
			p.Fatalf("got %.40q, %v; want %.40q", got, err, want)
		}
	}
}

// clog sends more than Linux buffers while nobody reads, and gives what it sent.
// From then on messages wait, until the client reads.
func (p *pair) clog() string {
	filler := make([]byte, 16<<20)
	p.out.Send(filler)
	return string(filler)
}

func later(text string) func() []byte { return func() []byte { return []byte(text) } }

var board, room = Key{Topic: "board"}, Key{Topic: "room"}

func TestSlowClientSkipsToTheNewest(t *testing.T) {
	p := open(t)
	filler := p.clog()
	p.out.SendNewest(Key{"board", 1}, []byte("other key"))
	for i := range 2 * queueSize {
		p.out.SendNewest(board, fmt.Append(nil, "board ", i))
		if i == queueSize {
			p.out.Send([]byte("never skipped"))
		}
	}
	p.expect(filler, "other key", "never skipped", fmt.Sprint("board ", 2*queueSize-1))
}

func TestFullQueueIsDelivered(t *testing.T) {
	p := open(t)
	texts := []string{p.clog()}
	for i := range queueSize {
		texts = append(texts, strconv.Itoa(i))
		p.out.Send([]byte(strconv.Itoa(i)))
	}
	p.expect(texts...)
}

func TestOverflowClosesWithTryAgain(t *testing.T) {
	for size, count := range map[int]int{1: queueSize + 1, queueBytes / 4: 6} {
		p := open(t)
		filler := p.clog()
		for range count {
			p.out.Send(make([]byte, size))
		}
		p.expect(filler)
		_, err := p.read()
		testkit.Want(t, "the close code", socket.CodeOf(err), socket.TryAgain)
	}
}

func TestMessagesSentAheadAreAnsweredInOrder(t *testing.T) {
	p := open(t)
	var texts []string
	for i := range 2 * queueSize {
		texts = append(texts, strconv.Itoa(i))
		testkit.Must(t, p.client.Write(t.Context(), []byte(texts[i])))
	}
	p.expect(texts...)
}

func TestSenderNeverWaitsForARenderWhichKeepsItsPlace(t *testing.T) {
	p := open(t)
	sent := make(chan struct{})
	p.out.Send([]byte("before"))
	p.out.SendLater(Key{}, func() []byte {
		<-sent
		return []byte("rendered")
	})
	p.out.Send([]byte("after"))
	p.expect("before")
	close(sent)
	p.expect("rendered", "after")
}

func TestRenderIsSkippedOnlyForOneRightBehindIt(t *testing.T) {
	p := open(t)
	filler := p.clog()
	p.out.SendLater(room, func() []byte { panic("a message that was replaced is rendered") })
	p.out.SendLater(room, later("racing"))
	p.out.SendNewest(board, []byte("board"))
	p.out.SendLater(room, later("finished"))
	p.out.SendLater(Key{}, later("each"))
	p.out.SendLater(Key{}, later("each"))
	p.expect(filler, "racing", "board", "finished", "each", "each")
}

func TestRendersWaitUntilTheRequestIsDone(t *testing.T) {
	p := open(t)
	state := "stored"
	p.out.Answer(func() {
		p.out.Send([]byte("at once"))
		p.out.SendLater(room, func() []byte { return []byte(state) })
		p.expect("at once")
		state = "stored and counted"
	})
	p.expect("stored and counted")
}

func TestUnhurriedMessageGoesWithTheNextOrElseAlone(t *testing.T) {
	p := open(t)
	for range 2 {
		p.out.Gather(func() { // so that a slow machine sends neither early
			p.out.SendUnhurried(board, []byte("old"))
			p.out.SendUnhurried(board, []byte("new"))
			p.out.Send([]byte("urgent"))
		})
		p.expect("new", "urgent")
		p.out.SendUnhurried(board, []byte("alone"))
		p.expect("alone")
	}
	filler := p.clog()
	p.out.SendUnhurried(board, []byte("behind a backlog"))
	p.expect(filler, "behind a backlog")
	p.out.SendUnhurried(board, []byte("after it"))
	p.expect("after it")
}
