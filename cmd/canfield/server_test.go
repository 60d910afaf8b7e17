package main

import (
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// drainWithConnection stops a server that has accepted a connection, and returns once it listens no more.
func drainWithConnection(t *testing.T, grace time.Duration) (conn net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ended, drained := make(chan error, 1), make(chan error, 1)
	s := startServer(listener, http.NotFoundHandler(), slog.Default(), ended)
	if conn, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	// Connections are accepted in order, so this one's answer shows that the first has been.
	answer, err := http.Get("http://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	answer.Body.Close()
	go func() { drained <- s.drain(t.Context(), grace) }()
	t.Cleanup(func() {
		conn.Close()
		if err := <-drained; err != nil {
			t.Error(err)
		}
	})
	<-ended
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second)) // before the server would give up on it anyway
	return conn
}

func TestRequestOnItsWayInIsAnsweredDuringAShutdown(t *testing.T) {
	conn := drainWithConnection(t, time.Hour)
	_, _ = io.WriteString(conn, "POST / HTTP/1.1\r\nHost: a\r\n\r\n")
	if answer, err := io.ReadAll(conn); err != nil || !strings.HasPrefix(string(answer), "HTTP/1.1 404") {
		t.Errorf("got %q, %v", answer, err)
	}
}

func TestConnectionWithoutARequestHoldsUpNoShutdown(t *testing.T) {
	if _, err := io.ReadAll(drainWithConnection(t, 0)); err != nil {
		t.Error(err)
	}
}

func TestNoticeFailsTheHealthChecksAndNothingElse(t *testing.T) {
	s := &server{Server: new(http.Server)}
	s.giveNotice()
	for path, want := range map[string]int{"/healthz": 503, "/readyz": 503, "/daily": 404} {
		answer := httptest.NewRecorder()
		s.withNotice(http.NotFoundHandler()).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
		if answer.Code != want {
			t.Errorf("%s: got %d, want %d", path, answer.Code, want)
		}
	}
}
