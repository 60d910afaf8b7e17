package daily

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	live "github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

// archiveDays is how far back a day that nobody asked for is still dealt.
const archiveDays = 366

// Service is safe for concurrent use.
type Service struct {
	Store   store.Store
	Rooms   *live.Rooms
	Dealer  *deals.Dealer
	Players account.Directory
}

// Key names one challenge.
type Key struct {
	Day     Day
	Variant rules.Variant
}

// KeyOf is the challenge that a daily room belongs to.
func KeyOf(r *race.Room) Key { return Key{Day(r.Deal.Day), r.Options.Variant} }

func (k Key) name(part string) string {
	return "daily/" + string(k.Day) + "/" + string(k.Variant) + "/" + part
}

// Challenge is a day's deal. It holds the seed: send only what its methods give.
type Challenge struct {
	Key
	deal race.Deal
}

// Today is the UTC day now.
func (s *Service) Today() Day { return DayOf(s.Rooms.Lease.Now()) }

// Challenge gives the deal of today or an earlier day. The first node to need
// it deals it at random; if two do at once, the one stored first stands.
func (s *Service) Challenge(ctx context.Context, key Key) (Challenge, error) {
	stored, err := store.GetJSON[race.Deal](ctx, s.Store, key.name("deal"))
	if err != nil {
		return Challenge{}, err
	}
	if stored[0] != nil {
		return Challenge{key, *stored[0]}, nil
	}
	if key.Day < s.Today().Add(-archiveDays) {
		return Challenge{}, refusal.New(refusal.NotFound, "there was no daily challenge on %s", key.Day)
	}
	fresh, err := s.Dealer.Secret(ctx, key.Variant, "", true)
	if err != nil {
		return Challenge{}, err
	}
	fresh.Day, fresh.PublicAt = string(key.Day), key.Day.ClosesAt()
	deal, err := store.UpdateJSON(ctx, s.Store, key.name("deal"), func(first *race.Deal) (*race.Deal, error) {
		if first != nil {
			return first, nil
		}
		return &fresh, nil
	})
	if err != nil {
		return Challenge{}, err
	}
	return Challenge{key, *deal}, nil
}

// Commitment is public from the start.
func (c Challenge) Commitment() string { return rules.Commitment(c.deal.Seed) }

// Difficulty is the deal's grade.
func (c Challenge) Difficulty() string { return c.deal.Difficulty }

// Seed gives the seed once the day is closed.
func (c Challenge) Seed(now int64) (string, error) { return visibility.DailySeed(c.deal, now) }

// Code is the code of a player's room. It follows from the seed, so a player
// can only ever have one, and nobody can tell it while the day is open.
func (c Challenge) Code(player string) string { return roomcode.Derive(c.deal.Seed + "/" + player) }

// Enter gives a player's room for today, making it on the first call.
func (s *Service) Enter(ctx context.Context, variant rules.Variant, player string) (code string, err error) {
	c, err := s.Challenge(ctx, Key{s.Today(), variant})
	if err != nil {
		return "", err
	}
	code = c.Code(player)
	return code, s.Rooms.Create(ctx, race.Setup{
		Code: code, Kind: race.Daily, Deal: c.deal, StartBy: c.Day.EndsAt(),
		// With no countdown, ready is the moment that the cards show.
		Options:  race.Options{Variant: variant, Seats: 1, TimeLimit: int(attemptLimit.Seconds()), Undo: true, Watch: race.WatchOpen},
		Entrants: []race.Entrant{{Player: player, Kind: race.Human}},
	})
}

// Attempt is a player's room as they see it, or nil until its cards have shown.
func (s *Service) Attempt(ctx context.Context, c Challenge, player string) (attempt *views.Room, err error) {
	if player == "" {
		return nil, nil
	}
	err = s.Rooms.Look(ctx, c.Code(player), func(room visibility.Scene) error {
		if room.Dealt() && room.SeatOf(player) != nil {
			attempt = new(room.View(visibility.Viewer{Player: player}))
		}
		return nil
	})
	if refusal.Is(err, refusal.NotFound) {
		return nil, nil
	}
	return attempt, err
}

// Played reports whether a player's attempt on a challenge has ended.
func (s *Service) Played(ctx context.Context, key Key, player string) (bool, error) {
	c, err := s.Challenge(ctx, key)
	if err != nil {
		return false, err
	}
	attempt, err := s.Attempt(ctx, c, player)
	return attempt != nil && attempt.Phase == string(race.Finished), err
}

// Solution is a record that wins a closed day's deal. It is worked out once.
func (s *Service) Solution(ctx context.Context, c Challenge) (*rules.Record, error) {
	seed, err := c.Seed(s.Rooms.Lease.Now())
	if err != nil {
		return nil, err
	}
	line, err := store.UpdateJSON(ctx, s.Store, c.name("line"), func(kept *[]rules.Move) (*[]rules.Move, error) {
		if kept != nil {
			return kept, nil
		}
		line, err := s.Dealer.WinningLine(ctx, c.Variant, seed)
		return &line, err
	})
	if err != nil {
		return nil, err
	}
	winner := rules.RecordedPlayer{Name: "Solver (bot)"}
	for _, m := range *line {
		winner.Moves = append(winner.Moves, rules.RecordedMove{Move: m})
	}
	return &rules.Record{
		Variant: c.Variant, Seed: seed, Headers: []rules.Header{{Key: "date", Value: string(c.Day)}}, Players: []rules.RecordedPlayer{winner},
	}, nil
}
