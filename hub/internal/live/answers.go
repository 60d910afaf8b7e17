package live

import "context"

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
