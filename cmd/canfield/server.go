package main

import (
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// newServer gives up on a client that is slow or silent.
func newServer(handler http.Handler, log *slog.Logger) *http.Server {
	unused := &unusedConns{}
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10, ConnState: unused.note,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 20 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 90 * time.Second,
	}
	server.RegisterOnShutdown(unused.close)
	return server
}

// unusedConns are the connections that have brought no request yet, as browsers and proxies open
// them ahead. Shutdown would wait for those.
type unusedConns struct {
	conns   sync.Map
	closing atomic.Bool
}

func (u *unusedConns) note(conn net.Conn, state http.ConnState) {
	if state != http.StateNew {
		u.conns.Delete(conn)
	} else if u.conns.Store(conn, nil); u.closing.Load() {
		_ = conn.Close()
	}
}

func (u *unusedConns) close() {
	u.closing.Store(true)
	for conn := range u.conns.Range {
		_ = conn.(net.Conn).Close()
	}
}
