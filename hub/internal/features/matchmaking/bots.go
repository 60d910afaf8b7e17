package matchmaking

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

// paces has each level's mean time for a move of cards.
var paces = map[solver.Strength]time.Duration{
	solver.Weak: 4 * time.Second, solver.Average: 2500 * time.Millisecond, solver.Strong: 1500 * time.Millisecond,
}

const (
	drawPace  = 0.5 // of a move's time
	paceSwing = 0.4 // either way
)

func newBot(level string) race.Entrant {
	return race.Entrant{Player: "bot-" + strings.ToLower(cryptorand.Text()[:8]), Kind: race.Bot, Level: cmp.Or(level, string(solver.Average))}
}

// script works out a bot's whole game, so that no node need stay alive to play it.
func (o *Organiser) script(ctx context.Context, level string, start rules.Position) (*race.Run, error) {
	pace, known := paces[solver.Strength(level)]
	if !known {
		return nil, refusal.New(refusal.BadRequest, "a bot's level is weak, average or strong, not %.20q", level)
	}
	run := new(race.Run)
	if err := o.Dealer.Work.Do(ctx, func() { run.Moves = solver.PlayOut(start, solver.Strength(level), rand.Uint64()) }); err != nil {
		return nil, err
	}
	var milli int64
	for _, m := range run.Moves {
		share := 1 + paceSwing*(2*rand.Float64()-1)
		if m == rules.Draw {
			share *= drawPace
		}
		milli += int64(share * float64(pace.Milliseconds()))
		run.Millis = append(run.Millis, milli)
	}
	return run, nil
}

// AddBot seats a bot in a waiting room, at its host's request.
func (o *Organiser) AddBot(ctx context.Context, code, host, level string) error {
	bot := newBot(level)
	var start rules.Position
	err := o.Rooms.Look(ctx, code, func(room visibility.Scene) error {
		start = room.Start()
		_, refused := room.AddBot(host, bot)
		return refused
	})
	if err != nil {
		return err
	}
	if bot.Script, err = o.script(ctx, bot.Level, start); err != nil {
		return err
	}
	return o.Rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.AddBot(host, bot) })
}

// Hint suggests a practising player's next move, from the cards that they have
// seen. It gives the number of moves that it follows, and no move if it sees none.
func (o *Organiser) Hint(ctx context.Context, code, player string) (after int, move rules.Move, err error) {
	var start rules.Position
	var played []rules.Move
	err = o.Rooms.Look(ctx, code, func(room visibility.Scene) error {
		switch seat := room.SeatOf(player); {
		case seat == nil || room.Kind != race.Practice:
			return refusal.New(refusal.Forbidden, "hints are for your own practice games")
		case seat.Status != race.Playing:
			return refusal.New(refusal.NotRacing, "the game is not being played")
		default:
			start, played = room.Start(), seat.Played.Moves // moves are only ever appended
			return nil
		}
	})
	if err == nil {
		err = o.Dealer.Work.Do(ctx, func() { move, _ = solver.Hint(start, played) })
	}
	return len(played), move, err
}
