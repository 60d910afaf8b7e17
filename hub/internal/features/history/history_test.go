package history_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type site struct {
	*partstest.Parts
	*history.History
}

func start(t *testing.T) site {
	p := partstest.New(t)
	p.Player("ada", "Ada")
	p.Player("bo", "Bo")
	return site{p, history.New(p.Store, p.Accounts, p.Lease.Now)}
}

func (s site) finish(setup race.Setup, script string) *model.Room {
	s.T.Helper()
	table := racetest.New(s.T, setup, script)
	room := table.Room.View(table.Now)
	testkit.Must(s.T, s.RaceFinished(s.T.Context(), room))
	return room
}

func (s site) games(player string) []model.Game {
	return partstest.Got(s.Reader(player).Next(s.T.Context()))(s.T)
}

func TestResultIsCountedOnceHoweverOftenItIsTold(t *testing.T) {
	s := start(t)
	room := s.finish(racetest.Setup(model.Race), partstest.Racing+"wait 63s, ada line all, bo stop")
	testkit.Must(t, s.RaceFinished(t.Context(), room))
	testkit.Want(t, "stored results", partstest.Got(s.Store.Count(t.Context(), "games/ada", store.MaxScore))(t), 1)
	testkit.Want(t, "the winner's", s.games("ada")[0], model.Game{
		Code: room.Code, Kind: "race", Variant: rules.Double, At: racetest.Start + 63_000, Seats: 2, Place: 1, First: true,
		Best: 104, Milli: 60_000, Moves: len(racetest.WinLine), Score: room.Seats[0].Score,
		Details: model.Details{Splits: [4]int64{60_000, 60_000, 60_000, 60_000}},
	})
	lost := s.games("bo")[0]
	testkit.Want(t, "the loser's", fmt.Sprint(lost.Place, lost.First, lost.Won()), "2 false false")
}

func TestNewestComesFirstAndReplacesAFinishThatWasUndone(t *testing.T) {
	s := start(t)
	s.finish(racetest.Setup(model.Daily, func(s *race.Setup) { s.Code = "DAILY" }), "ada ready, wait 2s, ada stop")
	chosen := racetest.Setup(model.Practice, func(s *race.Setup) { s.Code, s.Options.Seed = "CHOSEN", racetest.WinSeed })
	s.finish(chosen, "ada ready, wait 1s, ada stop")
	s.finish(chosen, "ada ready, wait 3s, ada stop")
	var got []string
	for _, game := range s.games("ada") {
		got = append(got, fmt.Sprintf("%s/%d/%t/%s", game.Code, game.Milli, game.Known, game.Day))
	}
	testkit.Want(t, "games", fmt.Sprint(got), "[CHOSEN/3000/true/ DAILY/2000/false/1970-01-01]")
}

func TestFinishThatWasUndoneLeavesNothingThoughItEndsAtTheSameTime(t *testing.T) {
	s := start(t)
	for _, script := range []string{"ada line 40", "ada line 19", "ada line 30"} {
		s.finish(racetest.Setup(model.Daily), "ada ready, wait 1m,"+script+", wait 30m")
	}
	testkit.Want(t, "what is stored", fmt.Sprint(partstest.Got(s.List("ada").Count(t.Context(), store.MaxScore))(t), s.games("ada")[0].Moves), "1 30")
}

func TestBotsGhostsAndErasedPlayersGetNoResult(t *testing.T) {
	s := start(t)
	ghost := racetest.Bot()
	ghost.Player, ghost.Kind, ghost.Level = "bo", model.Ghost, ""
	setup := racetest.Setup(model.Race, racetest.Seats(4), func(s *race.Setup) { s.Entrants = append(s.Entrants, ghost) })
	s.finish(setup, "ada bot, gone join, ada ready, gone ready, wait 3s, close")
	testkit.Want(t, "stored", s.Store.Holds("games/"), "games/ada")
}

func TestOutageIsNotTakenForAnErasedPlayer(t *testing.T) {
	s := start(t)
	room := s.finish(racetest.Setup(model.Practice), "ada ready, ada stop")
	s.Store.Fail("player/")
	testkit.Want(t, "the error", s.RaceFinished(t.Context(), room), partstest.ErrDown)
}

func TestDamagedResultIsReportedAndCanBeErased(t *testing.T) {
	s := start(t)
	testkit.Must(t, s.Store.Add(t.Context(), "games/ada", store.Member{Name: `{"variant":"spider"}`}))
	testkit.Want(t, "damaged", errors.Is(partstest.Err(s.Reader("ada").Next(t.Context())), store.ErrDamaged), true)
	testkit.Must(t, s.Erase(t.Context(), "ada"))
	testkit.Want(t, "stored", s.Store.Holds("games/"), "")
}

func TestExportAndEraseReachBeyondOneRead(t *testing.T) {
	s := start(t)
	s.finish(racetest.Setup(model.Race), partstest.Racing+"wait 3s, close")
	var writers sync.WaitGroup
	for i := range 1000 {
		writers.Go(func() {
			if err := s.Store.Add(t.Context(), "games/ada", store.Member{Name: fmt.Sprintf(`{"code":"%d","variant":"double"}`, i)}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	exported, next := 0, partstest.Got(s.Export(t.Context(), "ada"))(t).(account.Batches)
	for more := -1; more != 0; exported += more {
		more = len(partstest.Got(next(t.Context()))(t))
	}
	testkit.Want(t, "exported", exported, 1001)
	testkit.Must(t, s.Erase(t.Context(), "ada"))
	testkit.Want(t, "stored", s.Store.Holds("games/"), "games/bo")
}

func TestResultWithoutDetailsCountsOnceWhenItIsToldAgain(t *testing.T) {
	s := start(t)
	table := racetest.New(t, racetest.Setup(model.Practice), "ada ready, ada line all")
	room := table.Room.View(table.Now)
	s.store(model.Game{Code: room.Code, Kind: "practice", Variant: rules.Double, At: room.OverAt, Seats: 1, Place: 1, Best: 104, Moves: room.Seats[0].N, Score: room.Seats[0].Score})
	testkit.Must(t, s.RaceFinished(t.Context(), room))
	testkit.Want(t, "stored results", partstest.Got(s.List("ada").Count(t.Context(), store.MaxScore))(t), 1)
}
