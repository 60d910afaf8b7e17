package socket

import (
	"cmp"
	"net/http"
	"sync"
	"time"

	"nhooyr.io/websocket"
)

// goodbyeWait is how long Shutdown waits for clients to answer its close frame.
const goodbyeWait = time.Second

// Server upgrades requests and knows every open socket, which http.Server
// does not. The zero value is ready to use.
type Server struct {
	patience time.Duration // replaces silenceLimit, in tests

	mu      sync.Mutex
	conns   map[*Conn]struct{}
	closing bool
	serving sync.WaitGroup
	workers workers
}

// Upgrade answers the request, whose origin the caller has checked, and runs
// serve in a goroutine of its own: an idle socket costs less once the handler
// has returned. serve must call Serve. Upgrade reports whether it will run.
func (s *Server) Upgrade(w http.ResponseWriter, r *http.Request, serve func(*Conn)) bool {
	conn := &Conn{workers: &s.workers, patience: cmp.Or(s.patience, silenceLimit)}
	ws, err := websocket.Accept(hijacker{w, conn}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return false // Accept has answered
	}
	ws.SetReadLimit(MaxMessageBytes)
	conn.ws = ws
	if !s.add(conn) {
		_ = ws.Close(websocket.StatusServiceRestart, restartReason)
		return false
	}
	go func() {
		defer s.remove(conn)
		serve(conn)
	}()
	return true
}

const restartReason = "service restart"

func (s *Server) add(conn *Conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing {
		return false
	}
	if s.conns == nil {
		s.conns, s.workers.jobs = map[*Conn]struct{}{}, make(chan func())
	}
	s.conns[conn] = struct{}{}
	s.serving.Add(1)
	return true
}

func (s *Server) remove(conn *Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, conn)
	s.serving.Done()
}

// Shutdown closes every socket with Restart, and waits until each has ended.
func (s *Server) Shutdown() {
	s.mu.Lock()
	s.closing = true
	s.mu.Unlock()
	s.each(func(conn *Conn) { conn.Close(Restart, restartReason) })
	impatient := time.AfterFunc(goodbyeWait, func() { s.each(func(conn *Conn) { _ = conn.link.Close() }) })
	defer impatient.Stop()
	s.serving.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conns != nil {
		s.conns = nil
		s.workers.stop()
	}
}

func (s *Server) each(do func(*Conn)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for conn := range s.conns {
		do(conn)
	}
}
