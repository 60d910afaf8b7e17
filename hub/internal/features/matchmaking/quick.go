package matchmaking

import (
	"context"
	"errors"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Quick seats a player, ready, with the one who is waiting for a race of this
// variant on any node, or else makes them the one who waits.
func (m *Matchmaker) Quick(ctx context.Context, player string, variant rules.Variant) (code string, err error) {
	key := "quick2/" + string(variant) // a node of format 1 has its own, as it cannot read a fair room
	for {
		waiting, err := m.store.Get(ctx, key)
		if err != nil {
			return "", err
		}
		if code = string(waiting[0]); code != "" {
			if joined, err := m.joinWaiting(ctx, code, player); joined || err != nil {
				return code, err
			}
		}
		if code, err = m.wait(ctx, player, variant); err != nil {
			return "", err
		}
		if err := m.store.Swap(ctx, key, waiting[0], []byte(code)); !errors.Is(err, store.ErrConflict) {
			return code, err
		}
		// Someone began to wait at the same moment: join them instead.
		if err := m.rooms.Do(ctx, code, (*race.Room).Close); err != nil {
			return "", err
		}
	}
}

func (m *Matchmaker) wait(ctx context.Context, player string, variant rules.Variant) (string, error) {
	options, err := race.Request{Variant: new(string(variant)), Listed: new(true), Countdown: new(5), Watch: new(race.WatchFair)}.Options()
	if err != nil {
		return "", err
	}
	setup, err := m.prepare(ctx, player, options, nil)
	if err != nil {
		return "", err
	}
	setup.Quick = true
	return setup.Code, m.rooms.Create(ctx, setup)
}

// joinWaiting reports false if the room is of no use. It is of use while its player
// is away, since they may be back in a moment, and else lose their seat.
func (m *Matchmaker) joinWaiting(ctx context.Context, code, player string) (bool, error) {
	err := m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) { return r.GiveWay(player) })
	if err == nil {
		err = m.rooms.Do(ctx, code, func(r *race.Room) (*race.Event, error) {
			if r.Phase != race.Waiting {
				return nil, refusal.New(refusal.RoomFull, "nobody waits here")
			}
			return r.Join(player, "")
		})
	}
	if _, refused := refusal.Of(err); refused {
		return false, nil
	}
	return err == nil, err
}
