package matchmaking

import (
	"context"
	"errors"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

const (
	// pairsAtOnce rooms are made together, so that their writes share commits.
	pairsAtOnce = 32
	// A player who asks again within tapMillis has tapped twice, and gets the same room.
	tapMillis      = 5000
	rememberedTaps = 10_000
	// leftTried is how many of those whose rivals never came are looked at for one batch.
	leftTried = 8
)

// QuickRaces pairs strangers. The one who waits is in a slot that all nodes share. Those who ask one
// node at the same moment are paired with each other, so a rush does not queue at that slot. It is
// safe for concurrent use.
type QuickRaces struct {
	store   store.Store
	maker   *Matchmaker
	runner  *background.Runner
	seekers *background.Batches[rules.Variant, *seeker]
	paired  *lru.Cache[tap, pairing]
}

// seeker is a request, and then its answer.
type seeker struct {
	player, code string
	err          error
}

type tap struct {
	player  string
	variant rules.Variant
}

type pairing struct {
	code string
	at   int64
}

// NewQuickRaces makes a node's QuickRaces.
func NewQuickRaces(s store.Store, m *Matchmaker, runner *background.Runner) *QuickRaces {
	q := &QuickRaces{store: s, maker: m, runner: runner}
	q.paired, _ = lru.New[tap, pairing](rememberedTaps) // fails only for a size below 1
	q.seekers = background.NewBatches(runner, 8*pairsAtOnce, q.seatAll)
	return q
}

// Seat seats a player, ready, with one who wants a race of this variant on any node, or else
// makes them the one who waits.
func (q *QuickRaces) Seat(ctx context.Context, player string, variant rules.Variant) (code string, err error) {
	s := &seeker{player: player}
	if err := q.seekers.Do(ctx, variant, s); err != nil {
		return "", err
	}
	return s.code, s.err
}

// left has the rooms whose second player came to nothing, which the slot may have moved on from.
func (q *QuickRaces) left(variant rules.Variant) roomlist.List {
	return roomlist.List{Store: q.store, Rooms: q.maker.rooms, Set: "quick/left/" + string(variant), Belongs: func(room *model.Room) bool {
		return room.Phase == model.Waiting && len(room.Seats) == 1 && room.Seats[0].Connected
	}}
}

// RoomChanged is a subscriber.
func (q *QuickRaces) RoomChanged(ctx context.Context, c rooms.Change) error {
	if !c.Room.PairsStrangers || len(c.Room.Former) == 0 {
		return nil
	}
	return q.left(c.Room.Options.Variant).Update(ctx, c.Room)
}

func (q *QuickRaces) seatAll(ctx context.Context, variant rules.Variant, all []*seeker) error {
	ctx, cancel := q.runner.Bound(deals.ForClient(ctx, "quick races"))
	defer cancel()
	first, repeats := map[string]*seeker{}, map[string]bool{}
	var fresh []*seeker
	for _, s := range all {
		if first[s.player] != nil {
			continue
		}
		first[s.player], s.code = s, q.justPaired(ctx, tap{s.player, variant})
		repeats[s.player] = s.code != ""
		if s.code == "" {
			fresh = append(fresh, s)
		}
	}
	fresh, err := q.joinLeft(ctx, variant, fresh)
	if err != nil {
		return err
	}
	// Whoever waits already comes first, and then the first here.
	for joined := false; len(fresh) > 0 && !joined; fresh = fresh[1:] {
		fresh[0].code, joined, fresh[0].err = q.useSlot(ctx, fresh[0].player, variant)
		joined = joined || fresh[0].err != nil
	}
	var pairs errgroup.Group
	pairs.SetLimit(pairsAtOnce)
	for pair := range slices.Chunk(fresh, 2) {
		pairs.Go(func() error { q.seatPair(ctx, variant, pair); return nil })
	}
	_ = pairs.Wait() // each seeker has their own error
	for _, s := range all {
		*s = *first[s.player]
		if s.err == nil && !repeats[s.player] {
			q.paired.Add(tap{s.player, variant}, pairing{s.code, q.runner.Now()})
		}
	}
	return nil
}

// justPaired gives the room of a first tap, or "".
func (q *QuickRaces) justPaired(ctx context.Context, t tap) string {
	last, found := q.paired.Get(t)
	if !found || q.runner.Apart(last.at).Milliseconds() > tapMillis {
		return ""
	}
	if room, err := q.maker.rooms.Snapshot(ctx, last.code); err != nil || room.Phase.Dealt() || room.SeatOf(t.player) == nil {
		return ""
	}
	return last.code
}

// joinLeft gives the seekers who found nobody there.
func (q *QuickRaces) joinLeft(ctx context.Context, variant rules.Variant, seekers []*seeker) ([]*seeker, error) {
	left, _, err := q.left(variant).Page(ctx, 0, leftTried)
	for i := 0; i < len(left) && len(seekers) > 0 && err == nil; i++ {
		joined := false
		if left[i].SeatOf(seekers[0].player) == nil {
			joined, err = q.joinWaiting(ctx, left[i].Code, seekers[0].player)
		}
		if joined {
			seekers[0].code, seekers = left[i].Code, seekers[1:]
		}
	}
	return seekers, err
}

// seatPair makes a room for two. One who is alone goes to the slot.
func (q *QuickRaces) seatPair(ctx context.Context, variant rules.Variant, pair []*seeker) {
	if len(pair) == 1 {
		pair[0].code, _, pair[0].err = q.useSlot(ctx, pair[0].player, variant)
		return
	}
	code, err := q.makeRoom(ctx, variant, pair[0].player, pair[1].player)
	for _, s := range pair {
		s.code, s.err = code, err
	}
}

// useSlot seats a player with the one who waits there, or else makes them that one.
func (q *QuickRaces) useSlot(ctx context.Context, player string, variant rules.Variant) (code string, joined bool, err error) {
	key := "quick/" + string(variant)
	for {
		waiting, err := q.store.Get(ctx, key)
		if err != nil {
			return "", false, err
		}
		code = string(waiting[0])
		if code != "" {
			if joined, err = q.joinWaiting(ctx, code, player); joined || err != nil {
				return code, joined, err
			}
		}
		if code, err = q.makeRoom(ctx, variant, player); err != nil {
			return "", false, err
		}
		if err := q.store.Swap(ctx, key, waiting[0], []byte(code)); !errors.Is(err, store.ErrConflict) {
			return code, false, err
		}
		// Someone began to wait at the same moment: join them instead.
		if err := q.maker.rooms.Do(ctx, code, (*race.Room).Close); err != nil {
			return "", false, err
		}
	}
}

func (q *QuickRaces) makeRoom(ctx context.Context, variant rules.Variant, players ...string) (string, error) {
	options, err := race.Request{"variant": string(variant), "listed": true, "countdown": 5}.Options()
	if err != nil {
		return "", err
	}
	setup := setupFor(options, race.Group{}, players...)
	setup.Quick = true
	return setup.Code, q.maker.open(ctx, setup, nil)
}

// joinWaiting reports false if the room is of no use. It is of use while its player
// is away, since they may be back in a moment, and else lose their seat.
func (q *QuickRaces) joinWaiting(ctx context.Context, code, player string) (bool, error) {
	err := q.maker.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.As(player).GiveWay() })
	if err == nil {
		err = q.maker.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
			if r.Phase != model.Waiting {
				return nil, refusal.ForPrograms(refusal.RoomFull, "nobody waits here")
			}
			return r.As(player).Join("")
		})
	}
	if _, refused := refusal.Of(err); refused {
		return false, nil
	}
	return err == nil, err
}
