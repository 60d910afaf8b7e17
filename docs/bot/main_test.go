package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"nhooyr.io/websocket"
	"nhooyr.io/websocket/wsjson"

	"github.com/canfield-race/canfield/hub"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T) (api string) {
	service, err := hub.New(t.Context(), hub.Config{DataDir: t.TempDir(), NoRateLimits: true})
	must(t, err)
	server := httptest.NewServer(service)
	t.Cleanup(func() {
		server.Close()
		must(t, service.Close())
	})
	return server.URL + "/api/v1"
}

func TestBotPractisesToTheEnd(t *testing.T) {
	if best, err := play(t.Context(), serve(t), ""); err != nil || best == 0 {
		t.Fatalf("it got %d cards home: %v", best, err)
	}
}

func TestBotWinsARaceUnderItsLabel(t *testing.T) {
	api, header := serve(t), http.Header{}
	host, err := post(t.Context(), api+"/players", header, `{}`)
	must(t, err)
	header.Set("Authorization", "Bearer "+host.Token)
	room, err := post(t.Context(), api+"/rooms", header, `{"seed":"vec café 11","goal":13,"countdown":0}`)
	must(t, err)
	socket, _, err := websocket.Dial(t.Context(), api+"/rooms/"+room.Code+"/ws", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library does
	must(t, err)
	defer func() { _ = socket.CloseNow() }()
	must(t, wsjson.Write(t.Context(), socket, map[string]string{"type": "ready"}))

	if best, err := play(t.Context(), api, room.Code); err != nil || best < 13 {
		t.Fatalf("it got %d cards home: %v", best, err)
	}
	for {
		var m struct{ Seats []json.RawMessage }
		must(t, wsjson.Read(t.Context(), socket, &m))
		if len(m.Seats) == 2 && strings.Contains(string(m.Seats[1]), `"status":"won"`) {
			if !strings.Contains(string(m.Seats[1]), `"bot":true`) {
				t.Errorf("its seat has no label: %s", m.Seats[1])
			}
			return
		}
	}
}

func TestBotSaysWhyItCannotPlay(t *testing.T) {
	if _, err := play(t.Context(), serve(t), "AAAAAAAAAA"); err == nil || !strings.Contains(err.Error(), "404") {
		t.Errorf("in a room that does not exist: %v", err)
	}
}
