package testkit

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// Relay passes TCP connections on to a server, as a network that can go wrong. Its
// address stays the same while the server's changes.
type Relay struct {
	Addr string
	// Deaf, while it is set, loses what Redis sends to subscribers. A connection that has lost anything stays silent.
	Deaf atomic.Bool
	// Skew is how many seconds are added to Redis's answers to TIME.
	Skew atomic.Int64

	target atomic.Pointer[string]
	trap   atomic.Pointer[trap]
	healed atomic.Pointer[chan struct{}]
}

type trap struct {
	request []byte
	sprung  chan struct{}
	// released is nil unless the request is to be held back.
	released chan struct{}
}

// StartRelay relays until the test ends.
func StartRelay(t testing.TB, target string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	r := &Relay{Addr: listener.Addr().String()}
	r.PointAt(target)
	var relaying sync.WaitGroup
	relaying.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			relaying.Go(func() { r.relay(t.Context(), client) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		relaying.Wait()
	})
	return r
}

// PointAt sets where new connections go. With "" they are closed.
func (r *Relay) PointAt(target string) { r.target.Store(&target) }

// LoseReply lets the next request that holds a text through, and cuts its
// connection when the server answers. The channel is closed then.
func (r *Relay) LoseReply(request string) <-chan struct{} {
	next := &trap{request: []byte(request), sprung: make(chan struct{})}
	r.trap.Store(next)
	return next.sprung
}

// Hold keeps the next request that holds a text back until release. The channel is closed when it has come.
func (r *Relay) Hold(request string) (held <-chan struct{}, release func()) {
	next := &trap{[]byte(request), make(chan struct{}), make(chan struct{})}
	r.trap.Store(next)
	return next.sprung, func() { close(next.released) }
}

func (t *trap) hold(ctx context.Context) {
	close(t.sprung)
	select {
	case <-t.released:
	case <-ctx.Done():
	}
}

// Split lets nothing through until heal. Then all that was sent arrives, as TCP would have it.
func (r *Relay) Split() (heal func()) {
	healed := make(chan struct{})
	r.healed.Store(&healed)
	return func() { close(healed) }
}

func (r *Relay) relay(ctx context.Context, client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", *r.target.Load())
	if err != nil {
		return
	}
	cut := func() {
		client.Close()
		server.Close()
	}
	defer context.AfterFunc(ctx, cut)()
	var caught atomic.Pointer[trap]
	var subscribed atomic.Bool
	var requests sync.WaitGroup
	requests.Go(func() {
		defer cut()
		r.pass(ctx, client, server, func(request []byte) ([]byte, bool) {
			if set := r.trap.Load(); set != nil && bytes.Contains(request, set.request) && r.trap.CompareAndSwap(set, nil) {
				if set.released != nil {
					set.hold(ctx)
				} else {
					caught.Store(set)
				}
			}
			subscribed.CompareAndSwap(false, bytes.Contains(request, []byte("subscribe\r")))
			return request, true
		})
	})
	silent := false
	r.pass(ctx, server, client, func(reply []byte) ([]byte, bool) {
		if silent = silent || (subscribed.Load() && r.Deaf.Load()); silent {
			return nil, true
		}
		return r.skewed(reply), caught.Load() == nil
	})
	cut()
	requests.Wait()
	if set := caught.Load(); set != nil {
		close(set.sprung)
	}
}

var timeReply = regexp.MustCompile(`^(\*2\r\n\$10\r\n)(\d{10})(\r\n\$\d\r\n\d+\r\n)$`)

func (r *Relay) skewed(reply []byte) []byte {
	parts := timeReply.FindSubmatch(reply)
	if parts == nil {
		return reply
	}
	seconds, _ := strconv.ParseInt(string(parts[2]), 10, 64) // ten digits
	return fmt.Appendf(nil, "%s%d%s", parts[1], seconds+r.Skew.Load(), parts[3])
}

// pass copies until either side fails, or change says no.
func (r *Relay) pass(ctx context.Context, from, to net.Conn, change func([]byte) ([]byte, bool)) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if healed := r.healed.Load(); healed != nil {
			select {
			case <-*healed:
			case <-ctx.Done():
			}
		}
		if err != nil {
			return
		}
		data, goOn := change(buffer[:n])
		if !goOn {
			return
		}
		if _, err := to.Write(data); err != nil {
			return
		}
	}
}
