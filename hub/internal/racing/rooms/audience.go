package live

import (
	"context"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// audience is this node's sockets in a room.
type audience struct {
	sessions map[*Session]struct{}
	sockets  map[string]int // by player

	// front has the sessions that are written to within the room's turn: the
	// players', and those of the first spectators. crowd writes for the rest.
	front []*Session
	crowd socket.Crowd
}

// frontSize is the number of sessions from which spectators join the crowd.
const frontSize = 16

// A slow socket skips to the newest message with each of these keys: a seat's
// game has gameKey plus the seat's number.
const (
	watchingKey = 1
	gameKey     = 2
)

func (a *audience) countSocket(player string, change int) {
	if a.sockets == nil {
		a.sessions, a.sockets = map[*Session]struct{}{}, map[string]int{}
	}
	if a.sockets[player] += change; a.sockets[player] == 0 {
		delete(a.sockets, player)
	}
}

func (r *room) admit(s *Session) {
	r.sessions[s] = struct{}{}
	r.greet(s)
	r.place(s)
	r.audienceChanged()
}

// place puts a session in the front, if it has a seat or there is space.
func (r *room) place(s *Session) {
	if s.inFront {
		return
	}
	if s.inFront = len(r.front) < frontSize || r.seatOf(s) >= 0; s.inFront {
		r.front = append(r.front, s)
		s.Conn.SetCrowd(nil)
	} else {
		s.Conn.SetCrowd(&r.crowd)
	}
}

func (r *room) dismiss(s *Session) {
	delete(r.sessions, s)
	r.front = slices.DeleteFunc(r.front, func(other *Session) bool { return other == s })
	r.countSocket(s.Player, -1)
	r.audienceChanged()
}

// dismissAll sends everyone away from a room that is gone or unreadable. They
// learn which when they reconnect.
func (r *room) dismissAll() {
	for s := range r.sessions {
		s.Conn.Close(socket.TryAgain, "the room is not available")
	}
}

// presenceChange is the event that brings the log's presence in line with this
// node's sockets and with the other nodes' leases, or nil.
func (r *room) presenceChange() *race.Event {
	lease := r.rooms.Lease
	for _, seat := range r.state.Seats {
		_, recorded := seat.Nodes[lease.Node]
		if here := seat.Human() && r.sockets[seat.Player] > 0; here != recorded {
			return race.Presence(seat, lease.Node, here)
		}
		for node, since := range seat.Nodes {
			if lease.Dead(node, since) {
				return race.Presence(seat, node, false)
			}
		}
	}
	return nil
}

// greet sends all that a socket needs when it knows nothing.
func (r *room) greet(s *Session) {
	s.levels, s.heard, s.heardAside = visibility.Levels{}, 0, 0
	s.Conn.Send(r.roomMessage(s))
	r.reveal(s, new(r.games()))
}

func (r *room) resetAll() {
	for s := range r.sessions {
		s.Conn.Send(protocol.Encode(protocol.Reset{}))
		r.greet(s)
	}
}

// announce tells the audience of an event. Each message is encoded once.
func (r *room) announce(change race.Change) {
	for _, seat := range r.state.Seats {
		if change.Moved[seat.Number] {
			r.announceGame(seat)
		}
	}
	if change.Room {
		for s := range r.sessions {
			r.place(s) // it may have taken a seat
		}
		r.announceRoom()
		r.showWhatIsNewlyVisible()
		r.audienceChanged()
	}
}

// announceGame answers the seat's own sockets first, and the crowd last.
func (r *room) announceGame(seat *race.Seat) {
	game := &visibility.Game{Seat: seat}
	for _, own := range [...]bool{true, false} {
		for _, s := range r.front {
			if own == (s.levels[seat.Number] == visibility.Own) {
				s.show(game)
			}
		}
	}
	if len(r.front) == len(r.sessions) {
		return
	}
	for s := range r.sessions {
		if !s.inFront {
			s.show(game)
		}
	}
}

func (r *room) announceRoom() {
	type perspective struct {
		seat   int
		barred string
		levels visibility.Levels
		frame  views.Frame
	}
	messages, now := map[perspective][]byte{}, r.now()
	for s := range r.sessions {
		key := perspective{r.seatOf(s), visibility.Barred(r.state, s.Viewer), visibility.Of(r.state, s.Viewer, now), s.Frame}
		if messages[key] == nil {
			messages[key] = r.roomMessage(s)
		}
		s.Conn.Send(messages[key])
	}
}

// seatOf is the number of a session's seat, or -1 for a spectator.
func (r *room) seatOf(s *Session) int {
	if seat := r.state.SeatOf(s.Player); seat != nil {
		return seat.Number
	}
	return -1
}

func (r *room) roomMessage(s *Session) []byte {
	message := protocol.Room{Room: r.scene().View(s.Viewer)}
	if s.Frame != (views.Frame{}) {
		var html strings.Builder
		if err := views.RoomPart(message.Room, s.Frame).Render(context.Background(), &html); err != nil {
			r.rooms.Log.Error("a room cannot be rendered", "error", err)
		}
		message.HTML = html.String()
	}
	return protocol.Encode(message)
}

func (r *room) showWhatIsNewlyVisible() {
	all := r.games()
	for s := range r.sessions {
		r.reveal(s, &all)
	}
}

// reveal sends the games of which a session may now see more, or less, than before.
func (r *room) reveal(s *Session, all *games) {
	before := s.levels
	s.levels = visibility.Of(r.state, s.Viewer, r.now())
	for _, seat := range r.state.Seats {
		if s.levels[seat.Number] != before[seat.Number] {
			s.show(&all[seat.Number])
		}
	}
	r.passOnChat(s)
}

// games has a visibility.Game for each seat number.
type games [race.MaxSeats]visibility.Game

func (r *room) games() (all games) {
	for _, seat := range r.state.Seats {
		all[seat.Number].Seat = seat
	}
	return all
}

// show sends as much of a game as the session may see.
func (s *Session) show(game *visibility.Game) {
	switch number := game.Seat.Number; s.levels[number] {
	case visibility.Nothing:
	case visibility.Own:
		s.Conn.Send(game.Message(visibility.Own)) // each of its own moves is answered
	default:
		s.Conn.SendNewest(gameKey+number, game.Message(s.levels[number]))
	}
}
