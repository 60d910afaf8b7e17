//go:build unix

package faulttest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
)

const (
	// Every pace, a racer sends up to maxAhead moves without waiting for answers.
	pace     = 50 * time.Millisecond
	maxAhead = 5
	// answerLimit is how long a viewer waits before it tries another node.
	answerLimit = 15 * time.Second
)

// viewer follows one room to its end through any node, as a browser does. With
// a player it races.
type viewer struct {
	*trial
	random *rand.Rand
	code   string
	player *account
	// moves grows by random legal ones until there are goal; then the racer stops.
	moves []string
	goal  int

	sent, answered int
	answeredAt     time.Time
	legal          []string
	room           protocol.Room
	clock          reading // the last on this connection
}

func (v *viewer) follow() {
	for failures := 0; v.ctx.Err() == nil; failures++ {
		v.room, v.clock = protocol.Room{}, reading{}
		err := v.visit()
		if err == nil {
			return
		}
		if v.room.Code != "" {
			failures = 0
			v.reconnects.Add(1)
		}
		if socket.CodeOf(err) == socket.Restart {
			v.restartNotices.Add(1)
		}
		v.backOff(v.random, failures)
	}
}

// visit is one connection. It gives nil once the race is finished.
func (v *viewer) visit() error {
	dialling, cancel := context.WithTimeout(v.ctx, answerLimit)
	defer cancel()
	conn, err := socket.Dial(dialling, v.fleet.anyURL(v.random)+"/api/v1/rooms/"+v.code+"/ws", v.player.header())
	if err != nil {
		return err
	}
	defer conn.Drop()
	v.resent.Add(int64(v.sent - v.answered))
	for requests := v.unanswered(); ; requests = v.nextRequests() {
		if err := v.exchange(conn, requests); err != nil || v.room.Phase == "finished" {
			return err
		}
		v.pause(pace)
	}
}

func (v *viewer) unanswered() (requests []string) {
	for n := v.answered + 1; n <= v.sent; n++ {
		requests = append(requests, fmt.Sprintf(`{"type":"move","n":%d,"move":%q}`, n, v.moves[n-1]))
	}
	return requests
}

func (v *viewer) nextRequests() []string {
	switch {
	case v.player == nil:
		return nil
	case v.room.Phase == "waiting":
		return []string{`{"type":"join"}`, `{"type":"ready"}`}
	case v.legal == nil:
		return nil
	case v.answered == v.goal || len(v.legal) == 0:
		return []string{`{"type":"stop"}`}
	case v.answered == len(v.moves):
		v.moves = append(v.moves, v.legal[v.random.IntN(len(v.legal))])
	}
	v.sent = max(v.sent, min(v.answered+1+v.random.IntN(maxAhead), len(v.moves)))
	return v.unanswered()
}

// exchange sends requests and a ping, and reads until the pong shows that all
// were handled.
func (v *viewer) exchange(conn *socket.Client, requests []string) error {
	ctx, cancel := context.WithTimeout(v.ctx, answerLimit)
	defer cancel()
	asked := time.Now()
	for _, request := range append(requests, `{"type":"ping"}`) {
		if conn.Write(ctx, []byte(request)) != nil {
			break // reading gives the close code
		}
	}
	for stalled := false; ; {
		text, err := conn.Read(ctx)
		if err != nil {
			return err
		}
		var m nodetest.Message
		if err = json.Unmarshal(text, &m); err == nil && m.Type == "room" {
			v.room = protocol.Room{}
			err = json.Unmarshal(text, &v.room)
		}
		switch {
		case m.Type == "pong":
			if err = v.clock.follow(reading{m.Now, asked, time.Now()}); err == nil {
				return nil
			}
		case m.Type == "board" && m.Legal != nil:
			err = v.takeAnswer(m)
		case m.Code == refusal.Unavailable:
			stalled = true
			v.unavailable.Add(1)
		case m.Type == "error" && !stalled, m.Type == "reset": // what follows an unavailable request is out of turn
			err = errors.New(string(text))
		}
		if err != nil {
			v.fail("room %s: %v", v.code, err)
			return err
		}
	}
}

func (v *viewer) takeAnswer(board nodetest.Message) error {
	switch {
	case board.N < v.answered:
		return fmt.Errorf("%s: %d moves were answered, and now there are %d", lostMove, v.answered, board.N)
	case board.N > v.sent || (board.N > 0 && board.Move != v.moves[board.N-1]):
		return fmt.Errorf("move %d, %s, was never sent", board.N, board.Move)
	case board.N > v.answered:
		if v.answered > 0 {
			v.noteWait(time.Since(v.answeredAt))
		}
		v.answers.Add(int64(board.N - v.answered))
		v.answered, v.answeredAt = board.N, time.Now()
	}
	v.legal = board.Legal
	return nil
}

// reading is a node's time, as it was at some moment between two of the test's.
type reading struct {
	now      int64
	from, to time.Time
}

// follow fails unless the node's clock has run at about the usual speed.
func (r *reading) follow(next reading) error {
	last, passed := *r, time.Duration(next.now-r.now)*time.Millisecond
	least, most := next.from.Sub(last.to), next.to.Sub(last.from)
	if *r = next; last.now != 0 && (passed < least*9/10-2*time.Millisecond || passed > most*11/10+2*time.Millisecond) {
		return fmt.Errorf("the clock jumped: it ran %v in %v to %v", passed, least, most)
	}
	return nil
}
