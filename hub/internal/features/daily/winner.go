package daily

import (
	"context"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/rules"
)

// changed has a challenge's winner settled when its day closes, or again if that has.
func (l *Leaderboards) changed(ctx context.Context, key Key) error {
	return l.closing.Add(ctx, key.id(), max(key.Day.ClosesAt(), l.now()))
}

// settle gives whoever is first alone among two people or more a first place in their history.
func (l *Leaderboards) settle(ctx context.Context, name string) (again int64, err error) {
	day, variant, _ := strings.Cut(name, "/")
	key := Key{Day(day), rules.Variant(variant)}
	if l.now() < key.Day.ClosesAt() {
		return key.Day.ClosesAt(), nil
	}
	best, _, err := l.Public(key).Page(ctx, 0, 2)
	if err != nil {
		return 0, err
	}
	var winner *string
	if len(best) == 2 && best[1].Place == 2 {
		winner = &best[0].Player
	}
	setFirst := func(player string, first bool) error {
		return l.history.SetFirst(ctx, player, key.Variant, day, key.Day.Start().UnixMilli(), first)
	}
	_, err = store.UpdateJSON(ctx, l.store, key.name("winner"), func(was *string) (*string, error) {
		if was != nil && (winner == nil || *was != *winner) {
			return winner, setFirst(*was, false)
		}
		return winner, nil
	})
	if err != nil || winner == nil {
		return schedule.Done, err
	}
	return schedule.Done, setFirst(*winner, true)
}
