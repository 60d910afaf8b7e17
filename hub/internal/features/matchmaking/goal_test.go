package matchmaking_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

func TestBotTakesTheLastCardOfAGoalThatWasSetAfterItSatDown(t *testing.T) {
	n := old(t, model.Race, "ada arrive")
	testkit.Must(t, bots.New(n.Rooms, deals.NewQueue(1, 0), race.DealSeed).Add(t.Context(), "OLD", "ada", "weak"))
	chances := 0
	for goal := 2; goal < 40; goal++ {
		testkit.Must(t, n.m.Configure(t.Context(), "OLD", "ada", race.Request{"goal": goal}))
		testkit.Must(t, n.Rooms.Read(t.Context(), "OLD", func(r *race.Room) error {
			position := r.Start()
			for _, move := range r.Seats[1].Script.Moves {
				wins := position.Home()+1 == goal && slices.ContainsFunc(position.Legal(nil), func(m rules.Move) bool { return strings.HasSuffix(m.String(), "f") })
				if err := position.Play(move); err != nil {
					return err
				}
				if wins {
					chances++
					testkit.Want(t, "the cards home after "+move.String(), position.Home(), goal)
				}
			}
			return nil
		}))
	}
	testkit.Want(t, "some game came near its goal", chances > 0, true)
}
