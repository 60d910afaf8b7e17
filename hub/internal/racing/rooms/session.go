package live

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// ErrAnonymous refuses a socket that has no player.
var ErrAnonymous = refusal.New(refusal.Forbidden, "without a token or a cookie you can only watch")

// Visitor is who opens a socket to a room.
type Visitor struct {
	visibility.Viewer
	// Caller has no Player for someone anonymous.
	Caller account.Caller
	// Frame is not zero for a page, which wants rooms as HTML too.
	Frame views.Frame
}

// Session is one socket's presence in a room. Its methods are called one at a time.
type Session struct {
	Visitor
	Conn *socket.Conn
	room *room

	// The rest belongs to the room's turn.
	levels  visibility.Levels
	inFront bool
	// heard is the newest chat line sent, of those to all and of the asides.
	heard, heardAside int64
}

// Attach sends the room and its boards to a socket, and all that happens
// until Detach.
func (rs *Rooms) Attach(ctx context.Context, code string, visitor Visitor, conn *socket.Conn) (*Session, error) {
	s := &Session{Visitor: visitor, Conn: conn, room: rs.hold(code)}
	if err := rs.withCurrent(ctx, code, s.enter); err != nil {
		rs.release(s.room)
		return nil, err
	}
	return s, nil
}

func (s *Session) enter(ctx context.Context, r *room) error {
	r.noteName(ctx, s.Caller.Player)
	r.countSocket(s.Player, +1)
	if err := r.advance(ctx); err != nil {
		r.countSocket(s.Player, -1)
		return err
	}
	r.agendaUntil = 0 // another node may have parked the room
	r.admit(s)
	return nil
}

// Detach ends the session.
func (s *Session) Detach() {
	r := s.room
	r.turn <- struct{}{} // unlike a request, this cannot give up
	r.dismiss(s)
	<-r.turn
	// If this fails, the room's timer records the departure.
	_ = r.inTurn(context.Background(), r.advance)
	r.rooms.release(r)
}

// Code is the room's.
func (s *Session) Code() string { return s.room.code }

// Do appends the event that a request calls for.
func (s *Session) Do(ctx context.Context, request Decision) error {
	return s.room.inTurn(ctx, func(ctx context.Context) error { return s.room.decide(ctx, request) })
}

// Join takes a free seat.
func (s *Session) Join(ctx context.Context) error {
	if s.Player == "" {
		return ErrAnonymous
	}
	return s.Do(ctx, func(state *race.Room) (*race.Event, error) { return state.Join(s.Player, s.room.rooms.Lease.Node) })
}

// Move plays the seat's nth move, and answers with the board. With an error it
// gives the number of the move that is expected, 0 if that is not known.
func (s *Session) Move(ctx context.Context, n int, move, card string) (next int, err error) {
	r := s.room
	next = n // if the store does not answer, the same move is sent again
	err = r.inTurn(ctx, func(ctx context.Context) error {
		repeated := false
		err := r.decide(ctx, func(state *race.Room) (*race.Event, error) {
			event, err := state.Move(s.Player, n, move, card)
			repeated = event == nil
			return event, err
		})
		seat := r.state.SeatOf(s.Player)
		if seat == nil {
			next = 0
			return err
		}
		if next = seat.N() + 1; err == nil && repeated {
			s.Conn.Send((&visibility.Game{Seat: seat}).Message(visibility.Own))
		}
		return err
	})
	return next, err
}

// Renamed shows the visitor's new name to the room.
func (s *Session) Renamed(ctx context.Context, renamed *account.Player) error {
	return s.room.inTurn(ctx, func(ctx context.Context) error {
		s.room.noteName(ctx, renamed)
		return nil
	})
}

// SendRoom sends the room again, to answer a request that may have changed nothing in it.
func (s *Session) SendRoom(ctx context.Context) error {
	return s.room.inTurn(ctx, func(context.Context) error {
		s.Conn.Send(s.room.roomMessage(s))
		return nil
	})
}

// NextMove is the number of the move that the seat makes next, as far as this
// node knows, and 0 for a spectator.
func (s *Session) NextMove(ctx context.Context) (next int) {
	_ = s.room.inTurn(ctx, func(context.Context) error { // without a turn, it is not known
		if seat := s.room.state.SeatOf(s.Player); seat != nil {
			next = seat.N() + 1
		}
		return nil
	})
	return next
}
