package main

import (
	"bytes"
	"crypto/rand"
	"fmt"

	"github.com/canfield-race/canfield/rules"
)

// centrifugeProtocol is centrifuge's JSON protocol, as peer.go serves it. A
// move is an asynchronous message, which has no reply: its answer is the
// publication. So both contenders write three messages a move.
type centrifugeProtocol struct{}

func (centrifugeProtocol) create(_ *site, r *room) { r.code = rand.Text()[:8] }

func (centrifugeProtocol) enter(c *client) (path string, opening []string) {
	return "/ws", []string{fmt.Sprintf(`{"id":1,"connect":{"token":%q}}`, c.room.code)}
}

func (centrifugeProtocol) move(seat, n int, m rules.Move) []byte {
	return fmt.Appendf(nil, `{"send":{"data":{"seat":%d,"n":%d,"move":"%s"}}}`, seat, n, m)
}

func (centrifugeProtocol) hear(c *client, message []byte) (err error) {
	for line := range bytes.Lines(message) {
		line = bytes.TrimSpace(line)
		switch {
		case bytes.HasPrefix(line, []byte(`{"push":`)):
			c.site.tally.messages.Add(1)
			err = c.saw(numberAfter(line, `"seat":`), line)
		case string(line) == "{}": // a ping, and its pong
			c.write(line)
		case bytes.HasPrefix(line, []byte(`{"id":1,"connect":`)) && bytes.Contains(line, []byte(`"recoverable":true`)):
			c.inside.Store(true)
		default:
			err = fmt.Errorf("unexpected message %s", line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
