// Bot plays Canfield Race over the public protocol: always the most obvious move.
//
//	go run ./docs/bot http://127.0.0.1:8080 [ROOM]
//
// With a room's code it takes a seat there. Without one, it practises alone.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"regexp"
	"strings"

	"nhooyr.io/websocket"
	"nhooyr.io/websocket/wsjson"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: bot SERVER [ROOM]")
	}
	best, err := play(context.Background(), strings.TrimSuffix(os.Args[1], "/")+"/api/v1", append(os.Args, "")[2])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best, "cards home")
}

// message has the fields that the bot reads, of every kind of message and answer.
type message struct {
	Type, Token, Code, Message string
	Error                      struct{ Message string }
	N, Best                    int
	Legal                      []string
	You                        *int
	Seats                      []struct {
		Seat, Best int
		Status     string
	}
}

func post(ctx context.Context, url string, header http.Header, body string) (answer message, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return answer, err
	}
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if err = json.NewDecoder(response.Body).Decode(&answer); answer.Error.Message != "" {
		err = errors.New(answer.Error.Message)
	}
	return answer, err
}

// play gives the cards that it got home.
func play(ctx context.Context, api, room string) (int, error) {
	header := http.Header{}
	answer, err := post(ctx, api+"/players", header, `{"name":"Obvious","bot":true}`)
	header.Set("Authorization", "Bearer "+answer.Token)
	if err == nil && room == "" {
		answer, err = post(ctx, api+"/rooms", header, `{"seats":1,"countdown":0}`)
		room = answer.Code
	}
	if err != nil {
		return 0, err
	}
	socket, _, err := websocket.Dial(ctx, api+"/rooms/"+room+"/ws", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library does
	if err != nil {
		return 0, err
	}
	defer func() { _ = socket.CloseNow() }()

	send := func(request map[string]any) { err = errors.Join(err, wsjson.Write(ctx, socket, request)) }
	send(map[string]any{"type": "join"})
	send(map[string]any{"type": "ready"})
	for draws := 0; err == nil; {
		var m message
		switch err = wsjson.Read(ctx, socket, &m); {
		case m.Type == "error":
			err = errors.New(m.Message)
		case len(m.Legal) > 0: // only its own board has them
			move := choose(m.Legal)
			draws++
			if move != "d" {
				draws = 0
			}
			if move == "" || draws > 90 { // a whole pass has shown nothing to play
				send(map[string]any{"type": "stop"})
			} else {
				send(map[string]any{"type": "move", "n": m.N + 1, "move": move})
			}
		}
		for _, seat := range m.Seats {
			if m.You != nil && seat.Seat == *m.You && (seat.Status == "won" || seat.Status == "stopped") {
				return seat.Best, nil
			}
		}
	}
	return 0, err
}

// likings are moves by their notation: home, off the reserve, off the waste, a whole column, and a draw.
var likings = []*regexp.Regexp{
	regexp.MustCompile(`f$`), regexp.MustCompile(`^r`), regexp.MustCompile(`^w`), regexp.MustCompile(`^\d\d$`), regexp.MustCompile(`^d$`),
}

func choose(legal []string) string {
	for _, liking := range likings {
		for _, move := range legal {
			if liking.MatchString(move) {
				return move
			}
		}
	}
	return ""
}
