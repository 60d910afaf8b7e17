package nodetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Message is any message from the server, with the fields of all types.
type Message struct {
	Type string
	// Room is set for a room message.
	Room protocol.Room `json:"-"`

	Seat, N, Best, Home, Next, Count int
	Now                              int64
	Move, Message, Name, Text        string
	Code                             refusal.Code
	Legal, Auto                      []string
	Board                            *rules.Board

	Raw string `json:"-"`
}

// Client is an open socket. It takes in messages all the time, as a browser does,
// so it answers pings however long the test is busy elsewhere. The test reads
// them one by one.
type Client struct {
	Site
	*socket.Client
	Code string
	// Room and Party are the newest such messages, and Seen all that has been read.
	Room  protocol.Room
	Party protocol.Party
	Seen  []Message

	incoming *incoming
	moves    int // answered so far
}

// Open connects to a room, and reads the first message.
func (s Site) Open(code string) *Client {
	s.T.Helper()
	return s.OpenWith(code, "")
}

// OpenWith is Open with a query string.
func (s Site) OpenWith(code, query string) *Client {
	s.T.Helper()
	conn, err := s.Dial(code, query)
	if err != nil {
		s.T.Fatal(err)
	}
	c := &Client{Site: s, Client: conn, Code: code, incoming: receive(conn)}
	if first := c.Next(); first.Type != "room" {
		s.T.Fatalf("the first message is %s", first.Raw)
	}
	return c
}

// Dial opens a socket until the test ends, and reads nothing.
func (s Site) Dial(code, query string) (*socket.Client, error) {
	conn, err := socket.Dial(s.T.Context(), s.URL+"/api/v1/rooms/"+code+"/ws"+query, s.Header)
	if err == nil {
		s.T.Cleanup(conn.Drop)
	}
	return conn, err
}

// Send writes a message. A bare word stands for a message of that type.
func (c *Client) Send(format string, args ...any) *Client {
	c.T.Helper()
	text := fmt.Sprintf(format, args...)
	if !strings.ContainsAny(text, `{[" `) {
		text = fmt.Sprintf(`{"type":%q}`, text)
	}
	if err := c.Write(c.T.Context(), []byte(text)); err != nil {
		c.T.Fatal(err)
	}
	return c
}

func (c *Client) read() (m Message, err error) {
	text, err := c.incoming.next()
	if err != nil {
		return m, err
	}
	if bytes.HasPrefix(text, []byte(`{"type":"party"`)) {
		m.Type, c.Party = "party", protocol.Party{}
		err = json.Unmarshal(text, &c.Party)
	} else if err = json.Unmarshal(text, &m); err == nil && m.Type == "room" {
		err = json.Unmarshal(text, &m.Room)
		c.Room = m.Room
	}
	if m.Type == "board" && m.Legal != nil {
		c.moves = m.N
	}
	m.Raw = string(text)
	c.Seen = append(c.Seen, m)
	return m, err
}

// Next reads one message.
func (c *Client) Next() Message {
	c.T.Helper()
	m, err := c.read()
	if err != nil {
		c.T.Fatalf("%v, after %d messages, in room %+v", err, len(c.Seen), c.Room)
	}
	return m
}

// Await reads until a message of this type passes each test. An error message
// that is not awaited fails the test.
func (c *Client) Await(kind string, tests ...func(Message) bool) Message {
	c.T.Helper()
	for {
		m := c.Next()
		passes := m.Type == kind
		for _, test := range tests {
			passes = passes && test(m)
		}
		if passes {
			return m
		}
		if m.Type == "error" {
			c.T.Fatalf("waiting for %s: %s", kind, m.Raw)
		}
	}
}

// Until reads until the room passes a test, which it may do already.
func (c *Client) Until(test func(protocol.Room) bool) protocol.Room {
	c.T.Helper()
	for !test(c.Room) {
		c.Await("room")
	}
	return c.Room
}

// Phase reads until the room is in a phase.
func (c *Client) Phase(phase model.Phase) protocol.Room {
	c.T.Helper()
	return c.Until(func(r protocol.Room) bool { return r.Phase == phase })
}

// Refused reads the next error, which must have this code and hold text.
func (c *Client) Refused(code refusal.Code, text string) Message {
	c.T.Helper()
	m := c.Await("error")
	if m.Code != code || !strings.Contains(m.Message, text) {
		c.T.Fatalf("got %s, want %s with %q", m.Raw, code, text)
	}
	return m
}

// Sync reads all that this node has sent so far, and waits until it has
// handled all that the client has.
func (c *Client) Sync() *Client {
	c.T.Helper()
	c.Send("ping").Await("pong")
	return c
}

// Join takes a seat.
func (c *Client) Join() *Client {
	c.T.Helper()
	c.Send("join").Until(func(r protocol.Room) bool { return r.You != nil })
	return c
}

// Own reads the seat's next board.
func (c *Client) Own() Message {
	c.T.Helper()
	return c.Await("board", func(m Message) bool { return m.Legal != nil })
}

// Play sends moves all at once, checks that each is answered in turn, and
// gives the last board.
func (c *Client) Play(moves ...string) (last Message) {
	c.T.Helper()
	first := c.moves + 1
	for i, move := range moves {
		c.Send(`{"type":"move","n":%d,"move":%q}`, first+i, move)
	}
	for i, move := range moves {
		if last = c.Own(); last.N != first+i || last.Move != move {
			c.T.Fatalf("move %d, %s, was answered with %s", first+i, move, last.Raw)
		}
	}
	return last
}

// Closed reads until the socket closes, and gives the code.
func (c *Client) Closed() socket.CloseCode {
	for {
		if _, err := c.read(); err != nil {
			return socket.CodeOf(err)
		}
	}
}

// Race makes a room with no countdown and open boards for these players, the first its host,
// and gives their sockets once each has its cards. options are JSON members.
func Race(options string, players ...Site) []*Client {
	players[0].T.Helper()
	if options != "" {
		options = "," + options
	}
	code := players[0].NewRoom(fmt.Sprintf(`{"countdown":0,"watch":"open","seats":%d%s}`, len(players), options))
	clients := make([]*Client, len(players))
	for i, p := range players {
		clients[i] = p.Open(code).Join().Send("ready")
	}
	for _, c := range clients {
		c.Own()
	}
	return clients
}
