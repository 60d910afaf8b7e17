package audience

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/chat"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Move plays the seat's nth move, and answers with the board. With an error it
// gives the number of the move that is expected, 0 for a spectator.
func (s *Session) Move(ctx context.Context, n int, move, card string) (next int, err error) {
	next = n // if the room is never asked, the same move is sent again
	var repeated bool
	err = s.held.Entry.room.Do(ctx, func(r *race.Room) (*race.Event, error) {
		event, refused := r.As(s.viewer.Player).Move(n, move, card)
		next, repeated = 0, event == nil
		if r.SeatOf(s.viewer.Player) != nil {
			next = r.SeatOf(s.viewer.Player).N() + 1
		}
		return event, refused
	})
	if err == nil && repeated {
		s.resend(func(room *visibility.Snapshot) {
			for _, game := range room.Games() {
				if s.access.Load().Owns(game.Seat()) {
					s.showGame(game)
				}
			}
		})
	}
	return next, err
}

// NextMove is the number of the move that the seat makes next, as far as this
// node knows, and 0 for a spectator.
func (s *Session) NextMove() (next int) {
	s.held.Entry.room.Peek(func(room *visibility.Snapshot) {
		if seat := room.SeatOf(s.viewer.Player); seat != nil {
			next = seat.N + 1
		}
	})
	return next
}

// Say adds a line to the room's chat.
func (s *Session) Say(ctx context.Context, typed, key string) error {
	if s.all.with.NoChat {
		return refusal.New(refusal.Forbidden, "refusal.chat.off")
	}
	// A racer who has finished on another node may know cards by now.
	if err := s.held.Entry.room.Sync(ctx); err != nil {
		return err
	}
	access := *s.access.Load()
	s.resend(func(room *visibility.Snapshot) { access = room.Access(s.viewer) }) // moves change what a player knows
	voice, err := access.Speaks()
	if err != nil {
		return err
	}
	return s.all.with.Chat.Say(ctx, s.channel, chat.Line{Player: s.viewer.Player, Typed: typed, Key: key, Voice: voice, Game: s.game})
}
