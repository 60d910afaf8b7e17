package audience

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// boards is which of others' boards a session is sent. It belongs to the fanout's lock.
type boards struct {
	unwanted uint64 // a bit for each seat
	// held has, by seat, the moves of a board that was sent as held, until another is sent.
	held map[int]int
}

const allSeats = 1<<race.MaxSeats - 1

func (b *boards) wants(seat int) bool { return b.unwanted&(1<<seat) == 0 }

func (b *boards) noteSent(seat, n int, held bool) {
	delete(b.held, seat)
	if held {
		if b.held == nil {
			b.held = map[int]int{}
		}
		b.held[seat] = n
	}
}

// showGame sends as much of a game as the session may see, and wants to.
func (s *Session) showGame(game *visibility.Game) {
	switch access := *s.access.Load(); {
	case !access.Owns(game.Seat()):
		s.showOthers(game, access)
	case !access.Dealt():
	case s.page != nil:
		s.out.Send(game.BoardAhead(access)) // each of its own moves is answered
	default:
		s.out.Send(game.Board(access))
	}
}

// showOthers sends a board that is new to the session, and the counts unless that has them.
func (s *Session) showOthers(game *visibility.Game, access visibility.Access) {
	seat, isPage := game.Seat(), s.page != nil
	n, held := game.HeldAt(access)
	var board []byte
	switch sent, wasHeld := s.boards.held[seat]; {
	case !s.boards.wants(seat), held && wasHeld && n == sent:
	case wasHeld && isPage:
		board = game.BoardSince(access, sent)
	default:
		board = game.Board(access)
	}
	if board != nil {
		s.boards.noteSent(seat, n, held)
		s.out.SendNewest(broadcast.Key{Topic: "board", Number: seat}, board)
	}
	if board != nil && !held && (!isPage || !game.Stuck(access)) {
		return
	}
	switch key, counts := (broadcast.Key{Topic: "counts", Number: seat}), game.Counts(access, isPage); {
	case counts == nil:
	case access.Races() && game.Quiet:
		s.out.SendUnhurried(key, counts)
	default:
		s.out.SendNewest(key, counts)
	}
}

// ChooseBoards has the session sent the boards of these seats, or with nil of all, and
// only the counts of the others. Its own come all the same.
func (s *Session) ChooseBoards(seats []int) error {
	var unwanted uint64
	if seats != nil {
		unwanted = allSeats
	}
	for _, seat := range seats {
		if seat < 0 || seat >= race.MaxSeats {
			return refusal.ForPrograms(refusal.BadMessage, "seats are 0 to %d, not %d", race.MaxSeats-1, seat)
		}
		unwanted &^= 1 << seat
	}
	s.resend(func(room *visibility.Snapshot) {
		before := s.boards
		s.boards.unwanted = unwanted
		for _, game := range room.Games() {
			if seat := game.Seat(); s.boards.wants(seat) && !before.wants(seat) && !s.access.Load().Owns(seat) {
				delete(s.boards.held, seat)
				s.showGame(game)
			}
		}
	})
	return nil
}
