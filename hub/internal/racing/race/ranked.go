package race

import (
	"strings"
)

// What makes a result count: for a leaderboard, a streak, a best time or a rating.

// BotPrefix begins the id of every bot: the server's own, and players who say that they are one.
const BotPrefix = "bot-"

// IsBot reports whether an id is a bot's.
func IsBot(player string) bool { return strings.HasPrefix(player, BotPrefix) }

// A game is scripted if its moves came faster than one each scriptedMilli. The fastest
// people take three times that. Fewer than scriptedMoves tell nothing.
const (
	scriptedMilli = 125
	scriptedMoves = 20
)

// scripted goes by the pace from the start, which no burst after a reconnect can raise. It
// looks at the way to the seat's best too, since waiting afterwards costs no place.
func (r *Room) scripted(s *Seat) bool {
	tooFast := func(moves int, milli int64) bool {
		moves -= len(r.Opening)
		return moves >= scriptedMoves && milli < int64(moves)*scriptedMilli
	}
	return s.Human() && s.Done() && (tooFast(s.N(), s.lastMoveMilli()) || tooFast(s.Peak().Moves, s.Peak().Milli))
}

// ByPerson reports whether a person played the seat, as far as can be told.
func (s SeatSummary) ByPerson() bool { return s.Kind == Human && !s.Scripted && !IsBot(s.Player) }

// Rivals are the seats whose places say something of people. A scripted game that a person
// has beaten is last among them, so that nobody can call off a race that they are losing.
func (s *Summary) Rivals() (rivals []SeatSummary) {
	played := func(seat SeatSummary) bool { return seat.ByPerson() && !seat.Absent }
	for _, seat := range s.Seats {
		if seat.Scripted && !IsBot(seat.Player) && s.find(func(other SeatSummary) bool { return played(other) && other.Place <= seat.Place }) != nil {
			seat.Place = len(s.Seats) + 1
		} else if !played(seat) {
			continue
		}
		rivals = append(rivals, seat)
	}
	return rivals
}

// Unrated is why a race is not rated.
type Unrated string

// The reasons. A race with none is rated.
const (
	KnownDeal  Unrated = "seed"
	OpenBoards Unrated = "open"
	Helped     Unrated = "headStart"
	CalledOff  Unrated = "closed"
	Alone      Unrated = "alone"
)

// WasClosed reports whether the server's host ended the race.
func (s *Summary) WasClosed() bool {
	return s.find(func(seat SeatSummary) bool { return seat.Reason == Closed }) != nil
}

// Unrated says why the race, as it stands, is not rated, or is "".
func (s *Summary) Unrated() Unrated {
	switch {
	case s.Options.Seed != "":
		return KnownDeal
	case s.Options.Watch == WatchOpen:
		return OpenBoards
	case s.find(func(seat SeatSummary) bool { return seat.HeadStart != HeadStart{} }) != nil:
		return Helped
	case s.Phase == Cancelled || s.WasClosed():
		return CalledOff
	case len(s.Rivals()) < 2:
		return Alone
	}
	return ""
}

// Splits is how many parts a game is timed in.
const Splits = 4

// SplitCards is the cards home that end a split, counted from 0.
func (o Options) SplitCards(split int) int { return (o.Target()*(split+1) + Splits - 1) / Splits }

// Splits has the time at which the seat ended each split that it did. None is 0.
func (s SeatSummary) Splits(o Options) (millis []int64) {
	for _, step := range s.Climb {
		for len(millis) < Splits && step.Best+s.HeadStart.Cards >= o.SplitCards(len(millis)) {
			millis = append(millis, max(step.Milli, 1))
		}
	}
	return millis
}
