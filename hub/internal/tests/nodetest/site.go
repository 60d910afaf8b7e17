package nodetest

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

// Site is a server as one client reaches it, in this process or another.
type Site struct {
	T   testing.TB
	URL string
	// Header goes with every request.
	Header http.Header
	// ID is the client's player, if it has one.
	ID string
}

// With is the same client with one more header.
func (s Site) With(name, value string) Site {
	if s.Header = s.Header.Clone(); s.Header == nil {
		s.Header = http.Header{}
	}
	s.Header.Set(name, value)
	return s
}

// At is the same client at another node.
func (s Site) At(other Site) Site {
	s.URL = other.URL
	return s
}

// Answer is an HTTP response, read whole.
type Answer struct {
	Status int
	Header http.Header
	Body   string

	t testing.TB
}

// Call makes a request, and follows no redirect.
func (s Site) Call(method, path, body string) Answer {
	s.T.Helper()
	request, err := http.NewRequestWithContext(s.T.Context(), method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.T.Fatal(err)
	}
	request.Header, request.Close = s.With("Content-Type", "application/x-www-form-urlencoded").Header, true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		s.T.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.T.Fatal(err)
	}
	return Answer{response.StatusCode, response.Header, string(text), s.T}
}

// Get is Call for a GET.
func (s Site) Get(path string) Answer {
	s.T.Helper()
	return s.Call(http.MethodGet, path, "")
}

// Post is Call for a POST.
func (s Site) Post(path, body string) Answer {
	s.T.Helper()
	return s.Call(http.MethodPost, path, body)
}

// Want fails the test unless the answer has this status and holds each text.
func (a Answer) Want(status int, texts ...string) Answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("status %d, want %d: %.300s", a.Status, status, a.Body)
	}
	for _, text := range texts {
		if !strings.Contains(a.Body, text) {
			a.t.Fatalf("no %q in %.600s", text, a.Body[max(strings.Index(a.Body, "<main"), 0):])
		}
	}
	return a
}

// Refused fails the test unless the answer is this refusal, with text in its message.
func (a Answer) Refused(status int, code refusal.Code, text string) {
	a.t.Helper()
	var body struct{ Error refusal.Answer }
	if a.Want(status).Into(&body); body.Error.Code != code || !strings.Contains(body.Error.Message, text) {
		a.t.Fatalf("got %+v, want %s with %q", body.Error, code, text)
	}
}

// Into decodes the answer's JSON.
func (a Answer) Into(value any) {
	a.t.Helper()
	if err := json.Unmarshal([]byte(a.Body), value); err != nil {
		a.t.Fatalf("%v in %.300s", err, a.Body)
	}
}

// Player is the same site, reached as a new player.
func (s Site) Player(name string) Site {
	s.T.Helper()
	body, _ := json.Marshal(map[string]string{"name": name})
	var made struct{ ID, Token string }
	s.Post("/api/v1/players", string(body)).Want(http.StatusCreated).Into(&made)
	s.ID = made.ID
	return s.With("Authorization", "Bearer "+made.Token)
}

// NewRoom makes a room with options given as JSON, and gives its code.
func (s Site) NewRoom(options string) string {
	s.T.Helper()
	var room protocol.Room
	s.Post("/api/v1/rooms", options).Want(http.StatusCreated).Into(&room)
	return room.Code
}

// Room gets a room over HTTP.
func (s Site) Room(code string) (room protocol.Room) {
	s.T.Helper()
	s.Get("/api/v1/rooms/" + code).Want(http.StatusOK).Into(&room)
	return room
}
