package browsertest

import (
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

const oneWay = 100 * time.Millisecond

// slowLine is a proxy that adds 200 ms to each round trip.
type slowLine struct {
	url string
	// Nothing passes while held is locked.
	held sync.RWMutex

	mu    sync.Mutex
	conns []net.Conn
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
			if err != nil {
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

func TestLatencyIsHidden(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	line := newSlowLine(t, site.URL)
	u := newUser(t, chromium(t), desktop)
	u.page.MustEvalOnNewDocument(`{ const now = Date.now; Date.now = () => now() + 5 * 3600e3 }`)
	p := u.practise(line.url)
	p.until("the clock follows the server", `() => /^\d:\d\d$/.test(document.querySelector("[data-clock]").textContent)`)
	p.see(`#signal:is([data-quality="fair"], [data-quality="poor"])`)

	line.whileHeld(func() {
		p.click(calm("r") + " .card")
		p.see(`#own-board[data-n="0"] [data-pile="3"] [data-card="AD"]`)
	})
	p.answered("r3")

	stock := p.point(pile("d"))
	for beat, draws := time.Tick(200*time.Millisecond), 0; draws < 10; draws++ {
		p.clickAt(stock, testkit.Receive(t, beat))
	}
	p.answered(slices.Repeat([]string{"d"}, 10)...)

	tab := p.secondTab(site.Site)
	line.whileHeld(func() {
		p.click(calm("5") + " .card")
		p.see(`#own-board [data-pile="2"] [data-card="8S"]`)
		tab.Play("d") // takes the number that the tapped move was sent with
	})
	p.answered("d")

	line.whileHeld(func() {
		line.cut()
		p.see("#offline", "Reconnecting")
		p.click(calm("5") + " .card")
		p.clickAt(stock, time.Now())
	})
	p.answered("52", "d")
	p.until("the notice has gone", `() => document.querySelector("#offline").hidden`)
	p.expectLogged("WebSocket")
}
