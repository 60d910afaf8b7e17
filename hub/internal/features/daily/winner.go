package daily

import (
	"cmp"
	"context"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/rules"
)

// Once a day has closed, whoever is first alone among two people or more has a first place in their history.

const (
	// archiveJob is the name on the schedule that stands for all earlier challenges. With a slash and a day, it stands for those up to that day.
	archiveJob = "archive"
	// archiveStep is how many days one job looks at, so that it ends in time on a store that is far away.
	archiveStep = 14
	// archiveKey is set once those are on it.
	archiveKey = "daily/archive-settled"
)

// changed has a challenge's winner settled when its day closes, or again if that has.
func (l *Leaderboards) changed(ctx context.Context, key Key) error {
	return l.closing.Add(ctx, string(key.Day)+"/"+string(key.Variant), max(key.Day.ClosesAt(), l.now()))
}

// SettleArchive sees to the days that closed under a release which named no winners.
func (l *Leaderboards) SettleArchive(ctx context.Context) error {
	done, err := l.store.Get(ctx, archiveKey)
	if err != nil || done[0] != nil {
		return err
	}
	return l.closing.Add(ctx, archiveJob, l.now())
}

func (l *Leaderboards) queueArchive(ctx context.Context, last Day) error {
	for day := last; day >= firstDay(l.now()); day = day.Add(-1) {
		if day == last.Add(-archiveStep) {
			return l.closing.Add(ctx, archiveJob+"/"+string(day), l.now())
		}
		for _, variant := range rules.Variants() {
			people, err := l.store.Count(ctx, Key{day, variant}.sets()[0], scriptedScore)
			if people > 1 {
				err = l.closing.AddIfMissing(ctx, string(day)+"/"+string(variant), day.ClosesAt())
			}
			if err != nil {
				return err
			}
		}
	}
	return l.store.Swap(ctx, archiveKey, nil, []byte("true"))
}

func (l *Leaderboards) settle(ctx context.Context, name string) (again int64, err error) {
	if last, is := strings.CutPrefix(name, archiveJob); is {
		return schedule.Done, l.queueArchive(ctx, cmp.Or(Day(strings.TrimPrefix(last, "/")), DayOf(l.now())))
	}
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
