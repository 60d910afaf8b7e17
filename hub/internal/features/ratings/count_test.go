package ratings_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type node struct {
	*partstest.Parts
	*ratings.Ratings
}

func on(p *partstest.Parts) node {
	return node{p, ratings.New(p.Store, p.Accounts, func(*model.Room) bool { return true })}
}

func start(t *testing.T) node {
	n := on(partstest.New(t))
	n.Player("ada", "Ada")
	n.Player("bo", "Bo")
	return n
}

// finished is a race that one of Ada and Bo wins by a card, as the other leaves.
func finished(t *testing.T, code, watch, winner string) *model.Room {
	setup := racetest.Setup(model.Race, func(s *race.Setup) { s.Code, s.Options.Watch = code, watch })
	table := racetest.New(t, setup, partstest.Racing+"ada arrive, bo arrive, wait 1m,"+winner+" line 30, ada leave, bo leave")
	return table.Room.View(table.Now)
}

func (n node) standing(player string) string {
	n.T.Helper()
	shown := partstest.Got(n.Find(n.T.Context(), player))(n.T)[player].Shown(rules.Double)
	parts := []string{fmt.Sprint(shown.Rating, " from ", shown.Games)}
	for _, rival := range partstest.Got(n.Rivalry(n.T.Context(), player))(n.T).Rivals {
		parts = append(parts, fmt.Sprintf("%s %d-%d", rival.Player, rival.Ahead, rival.Behind))
	}
	return strings.Join(parts, ", ")
}

func (n node) wantOneWinForAda() {
	n.T.Helper()
	testkit.Want(n.T, "Ada", n.standing("ada"), "1579 from 1, bo 1-0")
	testkit.Want(n.T, "Bo", n.standing("bo"), "1421 from 1, ada 0-1")
}

func TestRaceCountsOnceWhicheverWriteFails(t *testing.T) {
	for _, failing := range []string{"counted/", "rating/ada", "rating/bo", "rivalry/ada", "rivalry/bo"} {
		t.Run(failing, func(t *testing.T) {
			n, room := start(t), finished(t, "ROOM", model.WatchFair, "ada")
			fault := n.Store.FailWrites(failing)
			for range 2 {
				testkit.Want(t, "the error", n.RaceFinished(t.Context(), room), partstest.ErrDown)
			}
			fault.End()
			testkit.Must(t, on(n.Other()).RaceFinished(t.Context(), room))
			n.wantOneWinForAda()
		})
	}
}

func TestRaceCountsOnceOnManyNodesAtOnceAndLongAfterwards(t *testing.T) {
	n, room := start(t), finished(t, "ROOM", model.WatchFair, "ada")
	var nodes sync.WaitGroup
	for range 6 {
		other := on(n.Other())
		nodes.Go(func() {
			if err := other.RaceFinished(t.Context(), room); err != nil {
				t.Error(err)
			}
		})
	}
	nodes.Wait()
	n.wantOneWinForAda()
	testkit.Want(t, "its change", *partstest.Got(n.Find(t.Context(), "bo"))(t).In(room, "bo").Change, -79)

	for i := range 40 {
		testkit.Must(t, n.RaceFinished(t.Context(), finished(t, fmt.Sprint("LATER", i), model.WatchFair, []string{"ada", "bo"}[i%2])))
	}
	before := n.standing("ada")
	testkit.Must(t, n.RaceFinished(t.Context(), room))
	testkit.Want(t, "Ada", n.standing("ada"), before)
	card := partstest.Got(n.Find(t.Context(), "ada"))(t)["ada"]
	testkit.Want(t, "what is kept", fmt.Sprint(card.Shown(rules.Double).Provisional, len(card.Recent), len(partstest.Got(n.Rivalry(t.Context(), "ada"))(t).Trends[rules.Double])), "false 16 24")
}

func TestRaceThatIsToldAgainMendsWhatWasLostAndCountsNothingTwice(t *testing.T) {
	for _, lost := range []string{"", "counted/ROOM", "rating/ada", "rivalry/bo", "counted/ROOM rating/bo"} {
		t.Run(lost, func(t *testing.T) {
			n := start(t)
			n.Ratings = ratings.New(n.Store, n.Accounts, func(*model.Room) bool { return false })
			room := finished(t, "ROOM", model.WatchFair, "ada")
			testkit.Must(t, n.RaceFinished(t.Context(), finished(t, "ROOM", model.WatchFair, "bo")))
			for key := range strings.FieldsSeq(lost) {
				testkit.Must(t, n.Store.Delete(t.Context(), key))
			}
			testkit.Must(t, n.RaceFinished(t.Context(), room))
			n.wantOneWinForAda()

			for i := range 20 {
				testkit.Must(t, n.RaceFinished(t.Context(), finished(t, fmt.Sprint("LATER", i), model.WatchFair, "bo")))
				before := n.standing("ada")
				testkit.Must(t, n.RaceFinished(t.Context(), room))
				testkit.Want(t, "Ada", n.standing("ada"), before)
			}
		})
	}
}

func TestUnratedRaceCountsOnlyHeadToHead(t *testing.T) {
	n := start(t)
	testkit.Must(t, n.RaceFinished(t.Context(), finished(t, "ROOM", model.WatchOpen, "bo")))
	testkit.Want(t, "Ada", n.standing("ada"), "1500 from 0, bo 0-1")
}

func TestErasedPlayerKeepsNothingAndStillLoses(t *testing.T) {
	n := start(t)
	n.Accounts.Register("ratings", n.Ratings)
	testkit.Must(t, n.Accounts.Erase(t.Context(), "bo"))
	testkit.Must(t, n.RaceFinished(t.Context(), finished(t, "ROOM", model.WatchFair, "ada")))
	testkit.Want(t, "Ada", n.standing("ada"), "1579 from 1, bo 1-0")
	testkit.Must(t, n.Accounts.Erase(t.Context(), "ada"))
	testkit.Must(t, n.RoomDeleted(t.Context(), "ROOM"))
	testkit.Want(t, "stored", n.Store.Holds("r")+n.Store.Holds("counted/"), "")
}
