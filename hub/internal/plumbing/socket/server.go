package socket

import (
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
)

const (
	// goodbyeWait is how long Shutdown waits for clients to answer its close frame.
	goodbyeWait   = time.Second
	restartReason = "service restart"
)

// Server upgrades requests and knows every open socket, which http.Server
// does not. The zero value is ready to use.
type Server struct {
	// Unmetered lifts the limit on what is no message, such as pings.
	Unmetered    bool
	silenceLimit time.Duration // shorter than the constant, in tests

	// These start with the first socket.
	poller  poller
	workers *background.Runner // a socket has one at most

	mu      sync.Mutex
	conns   map[*Conn]struct{}
	lastID  uint64
	closing bool
	serving sync.WaitGroup
}

// Upgrade answers the request, whose origin the caller has checked, and runs
// serve in a goroutine of its own: an idle socket costs less once the handler
// has returned. serve must call Listen. Upgrade reports whether it will run.
func (s *Server) Upgrade(w http.ResponseWriter, r *http.Request, serve func(*Conn)) bool {
	conn := &Conn{server: s}
	if err := conn.handshake(w, r); err != nil {
		return false // it has answered
	}
	if !s.add(conn, serve) {
		conn.Close(Restart, restartReason)
		conn.awaitBacklog()
		conn.link.linger()
		_ = conn.link.Close()
		conn.watchdog.Stop()
		return false
	}
	return true
}

func (s *Server) add(conn *Conn, serve func(*Conn)) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conns == nil && !s.closing {
		s.conns, s.poller, s.workers = map[*Conn]struct{}{}, startPoller(), background.NewLocalRunner(0)
	}
	if s.poller == nil {
		s.poller = noPoller{}
	}
	s.lastID++
	conn.id = s.lastID
	conn.startWatchdog()
	if s.closing {
		return false
	}
	s.conns[conn] = struct{}{}
	s.serving.Add(1)
	s.serving.Go(func() { serve(conn) })
	return true
}

func (s *Server) remove(conn *Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, conn)
	s.serving.Done()
}

// Open is the number of open sockets.
func (s *Server) Open() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.conns)
}

// Shutdown closes every socket with Restart, and waits until each has ended.
func (s *Server) Shutdown() {
	s.mu.Lock()
	running, conns := s.conns != nil && !s.closing, slices.Collect(maps.Keys(s.conns))
	s.closing = true
	s.mu.Unlock()
	for _, conn := range conns {
		conn.Close(Restart, restartReason)
	}
	impatient := time.AfterFunc(goodbyeWait, func() {
		for _, conn := range conns {
			go conn.cut() // under TLS, that can wait for the client
		}
	})
	defer impatient.Stop()
	s.serving.Wait()
	if running {
		s.poller.stop()
		s.workers.Close()
	}
}
