package daily

import (
	"context"
	"maps"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Challenges is each day's deals, and the players' attempts at them. It is safe for
// concurrent use.
type Challenges struct {
	store   store.Store
	rooms   *rooms.Rooms
	runner  *background.Runner
	dealer  *deals.Dealer
	ahead   *background.Task
	deals   *madeOnce[race.Deal]
	lines   *madeOnce[[]rules.Move]
	playing roomlist.List
}

// NewChallenges makes a Challenges.
func NewChallenges(s store.Store, rs *rooms.Rooms, dealer *deals.Dealer, runner *background.Runner) *Challenges {
	racing := func(room *model.Room) bool { return room.Phase == model.Racing }
	cs := &Challenges{store: s, rooms: rs, runner: runner, dealer: dealer, playing: roomlist.List{Store: s, Rooms: rs, Set: "daily/playing", Belongs: racing}}
	cs.deals, cs.lines = newMadeOnce(s, runner, "deal", cs.deal), newMadeOnce(s, runner, "line", cs.solve)
	cs.ahead = runner.NewTask(cs.dealAhead)
	cs.ahead.WakeAt(max(runner.In(settling), aheadAt(cs.Today())))
	return cs
}

// Key names one challenge.
type Key struct {
	Day     Day
	Variant rules.Variant
}

// KeyOf is the challenge that a daily room belongs to.
func KeyOf(room *model.Room) Key { return Key{Day(room.Day), room.Options.Variant} }

func (k Key) id() string { return string(k.Day) + "/" + string(k.Variant) }

func (k Key) name(part string) string { return "daily/" + k.id() + "/" + part }

// Challenge is a day's deal. It holds the seed: send only what its methods give.
type Challenge struct {
	Key
	deal race.Deal
}

// Today is the UTC day now.
func (cs *Challenges) Today() Day { return DayOf(cs.runner.Now()) }

// FirstDay is the earliest that is sure to have a deal.
func (cs *Challenges) FirstDay() Day { return cs.Today().Add(-archiveDays) }

// Get gives the deal of today or an earlier day, and deals it if nobody has.
func (cs *Challenges) Get(ctx context.Context, key Key) (Challenge, error) {
	deal, err := cs.deals.get(ctx, key)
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
func (cs *Challenges) Enter(ctx context.Context, variant rules.Variant, player string) (code string, err error) {
	c, err := cs.Get(ctx, Key{cs.Today(), variant})
	if err != nil {
		return "", err
	}
	code = c.Code(player)
	return code, cs.rooms.Create(ctx, race.Setup{
		Code: code, Kind: model.Daily, Deal: c.deal, StartBy: c.Day.EndsAt(),
		// With no countdown, ready is the moment that the cards show.
		Options:  model.Options{Variant: variant, Seats: 1, TimeLimit: int(attemptLimit.Seconds()), Undo: true, Watch: model.WatchOpen},
		Entrants: []race.Entrant{{Player: player, Kind: model.Human}},
	})
}

// Attempt is a player's room, or nil until its cards have shown.
func (cs *Challenges) Attempt(ctx context.Context, c Challenge, player string) (*visibility.Snapshot, error) {
	if player == "" {
		return nil, nil
	}
	room, err := cs.rooms.Snapshot(ctx, c.Code(player))
	if refusal.Is(err, refusal.NotFound) || (err == nil && !room.Phase.Dealt()) {
		return nil, nil
	}
	return room, err
}

// RoomChanged is a subscriber, which keeps the list of attempts in progress.
func (cs *Challenges) RoomChanged(ctx context.Context, c rooms.Change) error {
	if c.Room.Day == "" || !c.Room.Phase.Dealt() || (c.Before != nil && c.Before.Phase == c.Room.Phase) {
		return nil
	}
	return cs.playing.Update(ctx, c.Room)
}

// Playing gives the newest attempts in progress, and the number of them all.
func (cs *Challenges) Playing(ctx context.Context, limit int) (newest []*visibility.Snapshot, count int, err error) {
	if newest, _, err = cs.playing.Page(ctx, 0, limit); err == nil {
		count, err = cs.playing.Len(ctx)
	}
	return newest, count, err
}

// PlayingAmong gives those of some players whose attempt on a challenge is in progress.
func (cs *Challenges) PlayingAmong(ctx context.Context, c Challenge, players []string) (playing []string, err error) {
	byCode := map[string]string{}
	for _, player := range players {
		byCode[c.Code(player)] = player
	}
	found, err := cs.store.Scores(ctx, cs.playing.Set, slices.Collect(maps.Keys(byCode))...)
	for _, member := range found {
		playing = append(playing, byCode[member.Name])
	}
	return playing, err
}

// Best is the most cards that a player got home on a challenge, or 0 until their attempt has ended.
func (cs *Challenges) Best(ctx context.Context, key Key, player string) (int, error) {
	c, err := cs.Get(ctx, key)
	if err != nil {
		return 0, err
	}
	attempt, err := cs.Attempt(ctx, c, player)
	if attempt == nil || attempt.Phase != model.Finished {
		return 0, err
	}
	return attempt.Seats[0].Best, nil
}

// Played reports whether a player's attempt on a challenge has ended.
func (cs *Challenges) Played(ctx context.Context, key Key, player string) (bool, error) {
	best, err := cs.Best(ctx, key, player)
	return best > 0, err
}

// Solution is a record that wins a closed day's deal. It is worked out once.
func (cs *Challenges) Solution(ctx context.Context, c Challenge) (*rules.Record, error) {
	seed, err := c.Seed(cs.runner.Now())
	if err != nil {
		return nil, err
	}
	line, err := cs.lines.get(ctx, c.Key)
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
