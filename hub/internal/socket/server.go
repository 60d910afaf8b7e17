package socket

import (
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
	mu      sync.Mutex
	conns   map[*Conn]struct{}
	closing bool
	serving sync.WaitGroup
}

// Upgrade answers the request, whose origin the caller has checked, and runs
// serve in a goroutine of its own: an idle socket costs less once the handler
// has returned. serve must call Serve. Upgrade reports whether it will run.
func (s *Server) Upgrade(w http.ResponseWriter, r *http.Request, serve func(*Conn)) bool {
	upgrading := &hijacker{ResponseWriter: w}
	ws, err := websocket.Accept(upgrading, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return false // Accept has answered
	}
	ws.SetReadLimit(MaxMessageBytes)
	conn := &Conn{ws: ws, raw: upgrading.conn}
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
		s.conns = map[*Conn]struct{}{}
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
	impatient := time.AfterFunc(goodbyeWait, func() { s.each(func(conn *Conn) { _ = conn.raw.Close() }) })
	defer impatient.Stop()
	s.serving.Wait()
}

func (s *Server) each(do func(*Conn)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for conn := range s.conns {
		do(conn)
	}
}
