// Package matchmaking sets rooms up: it finds their deals and their opponents.
package matchmaking

import (
	"context"
	"errors"

	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
)

// Matchmaker is safe for concurrent use.
type Matchmaker struct {
	rooms    *rooms.Rooms
	dealer   *deals.Dealer
	bots     *bots.Bots
	accounts *account.Accounts
}

// New makes a Matchmaker.
func New(rs *rooms.Rooms, dealer *deals.Dealer, b *bots.Bots, accounts *account.Accounts) *Matchmaker {
	return &Matchmaker{rs, dealer, b, accounts}
}

// Create makes a room with its host in seat 0 and then a bot of each level,
// and gives its code.
func (m *Matchmaker) Create(ctx context.Context, host string, options race.Options, levels ...string) (string, error) {
	if len(levels) >= options.Seats {
		return "", refusal.ForPrograms(refusal.BadRequest, "a room of %d seats has no place for %d bots beside its host", options.Seats, len(levels))
	}
	opponents := make([]race.Entrant, len(levels))
	for i, level := range levels {
		opponents[i] = bots.Entrant(level)
	}
	setup, err := m.prepare(ctx, host, options, opponents)
	if err != nil {
		return "", err
	}
	return setup.Code, m.rooms.Create(ctx, setup)
}

// prepare sets up a new room for a host.
func (m *Matchmaker) prepare(ctx context.Context, host string, options race.Options, opponents []race.Entrant) (race.Setup, error) {
	return m.deal(ctx, race.Setup{Code: roomcode.New(), Kind: options.Kind(), Options: options, Entrants: []race.Entrant{{Player: host, Kind: race.Human}}}, opponents)
}

// deal gives a setup its deal, and seats bots with their games on it.
func (m *Matchmaker) deal(ctx context.Context, setup race.Setup, opponents []race.Entrant) (_ race.Setup, err error) {
	if setup.Deal, err = m.dealer.For(ctx, setup.Options); err != nil {
		return setup, err
	}
	for _, bot := range opponents {
		if bot, err = m.bots.Script(ctx, bot, setup); err != nil {
			return setup, err
		}
		setup.Entrants = append(setup.Entrants, bot)
	}
	return setup, nil
}

// CreateRound makes a party's room, with its bots seated, unless that is done.
func (m *Matchmaker) CreateRound(ctx context.Context, code string, options race.Options, round race.Round, opponents []race.Entrant) error {
	if _, err := m.rooms.Snapshot(ctx, code); !errors.Is(err, rooms.ErrNoRoom) {
		return err
	}
	setup, err := m.deal(ctx, race.Setup{Code: code, Kind: race.Race, Options: options, Chat: round.Party, Round: &round}, opponents)
	if err != nil {
		return err
	}
	return m.rooms.Create(ctx, setup)
}

// Again gives up a player's practice game, and makes another with the same
// options. The same deal comes as a chosen seed, so it sets no best time.
func (m *Matchmaker) Again(ctx context.Context, code, player string, sameDeal bool) (string, error) {
	if err := m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.Restart(player) }); err != nil {
		return "", err
	}
	old, err := m.rooms.Snapshot(ctx, code)
	if err != nil {
		return "", err
	}
	options := old.Options
	if options.Seed = ""; !sameDeal {
		return m.Create(ctx, player, options)
	}
	opening, err := old.Opening()
	if err != nil {
		return "", err
	}
	return m.practise(ctx, old, player, options, opening)
}

// practise makes a practice game on the deal of a room whose seed is public, which begins after some moves.
func (m *Matchmaker) practise(ctx context.Context, old *visibility.Snapshot, player string, options race.Options, opening []rules.Move) (_ string, err error) {
	if options.Seed, err = old.Seed(); err != nil {
		return "", err
	}
	options.Difficulty = ""
	setup := race.Setup{
		Code: roomcode.New(), Kind: race.Practice, Options: options, Opening: opening,
		Deal: race.Deal{Seed: options.Seed, Verdict: old.Verdict, Difficulty: old.Difficulty}, Entrants: []race.Entrant{{Player: player, Kind: race.Human}},
	}
	return setup.Code, m.rooms.Create(ctx, setup)
}

// TakeUp makes a practice game that goes on, for the whole deal, from a finished run after its first n moves.
func (m *Matchmaker) TakeUp(ctx context.Context, old *visibility.Snapshot, seat, n int, player string) (string, error) {
	run, err := old.PublicRun(seat)
	if err != nil {
		return "", err
	}
	most := min(len(run.Moves), rules.MaxMoves-1)
	if run.Seat.Peak.Best == old.Options.Variant.Cards() {
		most--
	}
	if n < 0 || n > most {
		return "", refusal.ForPrograms(refusal.BadRequest, "n must be 0 to %d for this game, not %d", most, n)
	}
	var opening []rules.Move
	for _, i := range run.Standing(n) {
		opening = append(opening, run.Moves[i])
	}
	return m.practise(ctx, old, player, race.Options{Variant: old.Options.Variant, Seats: 1, Undo: true, Watch: race.WatchOpen}, opening)
}
