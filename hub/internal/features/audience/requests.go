package audience

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/chat"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Decide carries out a request that the room decides alone, other than a move.
func (s *Session) Decide(ctx context.Context, q protocol.Request) error {
	decision := s.decisionFor(q)
	if decision == nil {
		return refusal.ForPrograms(refusal.BadMessage, "there is no message of type %.20q", q.Type)
	}
	return s.held.Entry.room.Do(ctx, decision)
}

func (s *Session) decisionFor(q protocol.Request) rooms.Decision {
	switch player := s.viewer.Player; q.Type {
	case protocol.Join:
		return func(r *race.Room) (*race.Event, error) { return r.Join(player, s.all.node) }
	case protocol.Ready, protocol.Unready:
		return func(r *race.Room) (*race.Event, error) { return r.SetReady(player, q.Type == protocol.Ready) }
	case protocol.Leave:
		return func(r *race.Room) (*race.Event, error) { return r.Leave(player) }
	case protocol.Start:
		return func(r *race.Room) (*race.Event, error) { return r.Launch(player, s.held.Entry.runner.Now()) }
	case protocol.Remove:
		return func(r *race.Room) (*race.Event, error) { return r.Remove(player, q.Seat, q.Player) }
	case protocol.Restore:
		return func(r *race.Room) (*race.Event, error) { return r.Restore(player, q.Player) }
	case protocol.HandOver:
		return func(r *race.Room) (*race.Event, error) { return r.HandOver(player, q.Player) }
	case protocol.HeadStart:
		return func(r *race.Room) (*race.Event, error) {
			return r.GiveHeadStart(player, q.Player, race.HeadStart{Cards: q.Cards, Hints: q.Hints})
		}
	case protocol.CallTime:
		return func(r *race.Room) (*race.Event, error) { return r.CallTime(player, s.held.Entry.runner.Now()) }
	case protocol.Queue:
		return func(r *race.Room) (*race.Event, error) { return r.Queue(player) }
	case protocol.Skip:
		return func(r *race.Room) (*race.Event, error) { return r.Skip(player) }
	case protocol.Stop:
		return func(r *race.Room) (*race.Event, error) { return r.Stop(player) }
	case protocol.Pause:
		why := race.Chose
		if q.Away {
			why = race.Away
		}
		return func(r *race.Room) (*race.Event, error) { return r.Pause(player, why) }
	case protocol.Resume:
		return func(r *race.Room) (*race.Event, error) { return r.Resume(player) }
	}
	return nil
}

// Move plays the seat's nth move, and answers with the board. With an error it
// gives the number of the move that is expected, 0 for a spectator.
func (s *Session) Move(ctx context.Context, n int, move, card string) (next int, err error) {
	next = n // if the room is never asked, the same move is sent again
	var repeated bool
	err = s.held.Entry.room.Do(ctx, func(r *race.Room) (*race.Event, error) {
		event, refused := r.Move(s.viewer.Player, n, move, card)
		if next, repeated = 0, event == nil; r.SeatOf(s.viewer.Player) != nil {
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
	if s.all.noChat {
		return refusal.ForPrograms(refusal.Forbidden, "chat is turned off on this server")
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
	return s.all.chat.Say(ctx, s.channel, chat.Line{Player: s.viewer.Player, Typed: typed, Key: key, Voice: voice, Game: s.game})
}
