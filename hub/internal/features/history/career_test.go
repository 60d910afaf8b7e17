package history_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// store writes Ada's results as a node does that keeps no checkpoint. Those with no time or code get one in turn.
func (s site) store(games ...model.Game) {
	var writers sync.WaitGroup
	for i, game := range games {
		if game.Code == "" {
			game.Code, game.At = fmt.Sprint("G", i), int64(i+1)
			game.Moves++
		}
		writers.Go(func() {
			text, _ := json.Marshal(game)
			if err := s.Store.Add(s.T.Context(), "games/ada", store.Member{Name: string(text), Score: -game.At}); err != nil {
				s.T.Error(err)
			}
		})
	}
	writers.Wait()
}

func (s site) career() *history.Career { return partstest.Got(s.Career(s.T.Context(), "ada"))(s.T) }

func TestTotalsCountStreaksAndOnlySecretDealsForBestTimes(t *testing.T) {
	const double = rules.Double
	s := start(t)
	s.store(
		model.Game{Variant: rules.Canfield, Best: 52},
		model.Game{Variant: double, Best: 104, Milli: 90, First: true},
		model.Game{Variant: rules.Canfield, Best: 3},
		model.Game{Variant: double, Best: 104, Milli: 2, Known: true},
		model.Game{Variant: double, Best: 52, Milli: 1, First: true, Details: model.Details{Splits: [4]int64{7, 40}}},
		model.Game{Variant: double, Best: 104, Milli: 95, Details: model.Details{Splits: [4]int64{9, 30, 60, 95}}},
		model.Game{Variant: double, Best: 104, Milli: 3, First: true, Details: model.Details{Scripted: true, Splits: [4]int64{1, 1, 2, 3}}},
		model.Game{Variant: double, Best: 104, Milli: 4, Known: true, Details: model.Details{TakenUp: true}},
	)
	all := s.career().Lengths
	testkit.Want(t, "double", all[0].Totals, model.Totals{Variant: double, Games: 6, Wins: 4, Firsts: 2, Streak: 1, LongestStreak: 2, BestMilli: 90})
	testkit.Want(t, "its best splits", all[0].Splits, [4]int64{7, 30, 60, 90})
	testkit.Want(t, "canfield", all[1].Totals, model.Totals{Variant: rules.Canfield, Games: 2, Wins: 1, LongestStreak: 1, BestMilli: 1})
	testkit.Want(t, "a variant never played", all[2].Totals, model.Totals{Variant: rules.CanfieldEasy})
	faster := model.Game{Variant: double, Best: 104, Milli: 80, Details: model.Details{Splits: [4]int64{8, 20, 70, 80}}}
	testkit.Want(t, "the best beside a game", s.career().BestBeside(faster), [4]int64{7, 20, 60, 80})
	faster.Known = true
	testkit.Want(t, "the best beside one on a known deal", s.career().BestBeside(faster), [4]int64{})
}

func TestGamesDatedInTheFutureHoldNoStreakBack(t *testing.T) {
	s := start(t)
	games := []model.Game{{Variant: rules.Double, Best: 104, Day: "1969-12-31"}, {Variant: rules.Double, Best: 104, Day: "1970-01-01"}}
	for i := range 40 {
		games = append(games, model.Game{Code: fmt.Sprint("F", i), At: 1e12 + int64(i), Variant: rules.Double, Moves: 1, Day: "2001-09-09"})
	}
	s.store(games...)
	days, _ := s.career().Streak.At(s.Lease.Now())
	totals := s.career().Lengths[0].Totals
	testkit.Want(t, "games, and both streaks", fmt.Sprint(totals.Games, totals.Streak, days), "42 2 2")
}

func TestDayIsWonIfAnyVariantWas(t *testing.T) {
	s := start(t)
	s.store(
		model.Game{Variant: rules.Canfield, Day: "2026-12-31", Best: 52}, model.Game{Variant: rules.Double, Day: "2026-12-31", Best: 52},
		model.Game{Variant: rules.Double, Day: "2026-12-01"}, model.Game{Variant: rules.Double, Day: "2027-01-01"}, model.Game{Variant: rules.Double, Best: 104},
	)
	testkit.Want(t, "days", fmt.Sprint(s.career().Days(time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC))), "map[2026-12-01:false 2026-12-31:true]")
}

func TestStreakLastsWhileAttemptsStartAtMost48HoursApart(t *testing.T) {
	sunday := time.Date(2026, 12, 20, 0, 0, 0, 0, time.FixedZone("Los Angeles", -8*3600))
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		starts []time.Duration // in the order that they end
		now    time.Duration
		want   int
	}{
		"later each day in Los Angeles": {[]time.Duration{12 * time.Hour, day + 15*time.Hour, 2*day + 17*time.Hour}, 3 * day, 3},
		"three variants in a day":       {[]time.Duration{0, 1, 2}, day, 1},
		"just in time":                  {[]time.Duration{0, 2 * day}, 4 * day, 2},
		"just too late":                 {[]time.Duration{0, 2*day + time.Millisecond}, 3 * day, 1},
		"lapsed":                        {[]time.Duration{0, day}, 3*day + time.Millisecond, 0},
		"bridged by one that ends last": {[]time.Duration{16 * time.Hour, 2*day + 16*time.Hour + time.Minute, 2*day + 16*time.Hour - time.Minute}, 3 * day, 3},
		"past the window":               {[]time.Duration{0, 3 * day, 4 * day, 5 * day, 6 * day, 7 * day, 8 * day, 9 * day, 10 * day, 10 * day}, 11 * day, 8},
	} {
		var streak history.Streak
		for _, after := range c.starts {
			start := sunday.Add(after).UTC()
			streak.Add(history.Attempt{Day: start.Format(time.DateOnly), StartsAt: start.UnixMilli()})
		}
		days, _ := streak.At(sunday.Add(c.now).UnixMilli())
		testkit.Want(t, name, days, c.want)
	}
}

// countingStore counts what is read of it.
type countingStore struct {
	store.Store
	reads, members int
}

func (c *countingStore) Range(ctx context.Context, set string, skip, limit int) ([]store.Member, error) {
	members, err := c.Store.Range(ctx, set, skip, limit)
	c.reads, c.members = c.reads+1, c.members+len(members)
	return members, err
}

func (c *countingStore) Count(ctx context.Context, set string, below int64) (int, error) {
	count, err := c.Store.Count(ctx, set, below)
	c.reads, c.members = c.reads+1, c.members+count // the file goes through them
	return count, err
}

func TestCareerAndFirstPageCostTheSameAt100GamesAndAt10000(t *testing.T) {
	s, costs := start(t), map[int]string{}
	for _, total := range []int{100, 10_000} {
		s = site{s.Elsewhere(), nil}
		counting := &countingStore{Store: s.Store}
		s.History = history.New(counting, s.Accounts, s.Lease.Now)
		games := make([]model.Game, total)
		for i := range games {
			games[i] = model.Game{Variant: rules.Double, Best: 104 - i%2, Milli: 500}
		}
		s.store(games...)
		s.career() // which finds no checkpoint
		*counting = countingStore{Store: s.Store}
		length := s.career().Lengths[0]
		_, _, err := s.Page(t.Context(), "ada", 0, 20)
		testkit.Must(t, err)
		costs[total] = fmt.Sprint(counting.reads, " reads of ", counting.members)
		testkit.Want(t, "games and wins", fmt.Sprint(length.Games, length.Wins), fmt.Sprint(total, total/2))
		charted := 0
		for _, period := range length.Trend {
			charted += period.Games
		}
		testkit.Want(t, "all games are charted, in few periods", charted == total && len(length.Trend) <= 24, true)
	}
	testkit.Want(t, "the cost at 10,000", costs[10_000], costs[100])
}

func TestCheckpointAgreesWithAllResultsInWhateverOrderTheyCome(t *testing.T) {
	s, random := start(t), rand.New(rand.NewPCG(3, 4))
	for i := range 90 {
		table := racetest.New(t, racetest.Setup(model.Practice, func(s *race.Setup) { s.Code = fmt.Sprint("R", i) }), "ada ready, wait 60s")
		room := table.Play([]string{"ada line 40, ada stop", "ada line all"}[random.IntN(2)]).Room.View(table.Now)
		if room.OverAt += int64(i / 2); i%29 == 28 {
			room.OverAt -= 25 // told late
		}
		testkit.Must(t, s.RaceFinished(t.Context(), room))
	}
	testkit.Want(t, "stored", s.Store.Holds("career/"), "career/ada")
	kept := s.career()
	testkit.Must(t, s.Store.Delete(t.Context(), "career/ada"))
	testkit.Want(t, "the career", fmt.Sprint(kept), fmt.Sprint(s.career()))
	testkit.Want(t, "games", kept.Lengths[0].Games, 90)
	testkit.Must(t, s.Erase(t.Context(), "ada"))
	testkit.Want(t, "stored after erasing", s.Store.Holds("career/"), "")
}
