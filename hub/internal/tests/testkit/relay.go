package testkit

import (
	"bytes"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Relay passes TCP connections on to a server, and can lose a reply. Its
// address stays the same while the server's changes.
type Relay struct {
	Addr string

	target atomic.Pointer[string]
	trap   atomic.Pointer[trap]
}

type trap struct {
	request []byte
	sprung  chan struct{}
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
	next := &trap{[]byte(request), make(chan struct{})}
	r.trap.Store(next)
	return next.sprung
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
	var requests sync.WaitGroup
	requests.Go(func() {
		defer cut()
		pass(client, server, func(request []byte) bool {
			if set := r.trap.Load(); set != nil && bytes.Contains(request, set.request) && r.trap.CompareAndSwap(set, nil) {
				caught.Store(set)
			}
			return true
		})
	})
	pass(server, client, func([]byte) bool { return caught.Load() == nil })
	cut()
	requests.Wait()
	if set := caught.Load(); set != nil {
		close(set.sprung)
	}
}

// pass copies until either side fails, or allow says no.
func pass(from, to net.Conn, allow func([]byte) bool) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || !allow(buffer[:n]) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
