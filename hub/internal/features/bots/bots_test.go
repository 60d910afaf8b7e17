package bots_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestScriptIsLegalAndAtItsLevelsPace(t *testing.T) {
	b, setup := bots.New(nil, deals.NewQueue(1, 0), race.DealSeed), racetest.Setup(model.Race)
	for level, pace := range map[string]int64{"weak": 4000, "": 2500, "strong": 1500} {
		bot := partstest.Got(b.Script(t.Context(), bots.Entrant(level), setup))(t)
		testkit.Want(t, "has moves", len(bot.Script.Moves) > 0, true)
		game, before := rules.NewGame(race.DealSeed(rules.Double, racetest.WinSeed), false), int64(0)
		for i, move := range bot.Script.Moves {
			testkit.Must(t, partstest.Err(game.Play(move)))
			mean, took := pace, bot.Script.Millis[i]-before
			if move == rules.Draw {
				mean /= 2
			}
			if before += took; took < mean*6/10-1 || took > mean*14/10 {
				t.Fatalf("%s took %d ms for %s", bot.Level, took, move)
			}
		}
	}
}

func TestHostAddsBotsThatAreToldApart(t *testing.T) {
	p := partstest.New(t)
	b := bots.New(p.Rooms, deals.NewQueue(1, 0), race.DealSeed)
	p.Create("ROOM", model.Race, racetest.Seats(3))
	for range 2 {
		testkit.Must(t, b.Add(t.Context(), "ROOM", "ada", "weak"))
	}
	seats := p.Room("ROOM").Seats
	testkit.Want(t, "a bot", fmt.Sprint(seats[1].Kind, " ", seats[1].Level, " ", seats[1].Ready), "bot weak true")
	testkit.Want(t, "the same id", seats[1].Player == seats[2].Player, false)
}

// The queue refuses all work, so any other refusal came before it.
func TestRefusedBotCostsNoSolverWork(t *testing.T) {
	p := partstest.New(t)
	b := bots.New(p.Rooms, deals.NewQueue(0, 0), race.DealSeed)
	p.Create("ROOM", model.Race)
	testkit.WantError(t, b.Add(t.Context(), "ROOM", "ada", "genius"), "weak, average or strong")
	testkit.WantError(t, b.Add(t.Context(), "ROOM", "ada", ""), "solver is busy")
	testkit.WantError(t, b.Add(t.Context(), "ROOM", "bo", ""), "no seat")
	p.Play("ROOM", "bo join")
	testkit.WantError(t, b.Add(t.Context(), "ROOM", "bo", ""), "only the host")
	testkit.WantError(t, b.Add(t.Context(), "ROOM", "ada", ""), "seats are taken")
}

func TestSeatThatIsTakenWhileABotThinksIsNotGivenTwice(t *testing.T) {
	p := partstest.New(t)
	p.Create("ROOM", model.Race)
	b := bots.New(p.Rooms, deals.NewQueue(1, 0), func(v rules.Variant, seed string) rules.Position {
		p.Play("ROOM", "bo join")
		return race.DealSeed(v, seed)
	})
	testkit.WantError(t, b.Add(t.Context(), "ROOM", "ada", "weak"), "seats are taken")
}

func TestBotThatThoughtWhileTheGoalChangedIsNotSeated(t *testing.T) {
	p := partstest.New(t)
	p.Create("ROOM", model.Race)
	b := bots.New(p.Rooms, deals.NewQueue(1, 0), func(v rules.Variant, seed string) rules.Position {
		p.Play("ROOM", "ada set goal 10")
		return race.DealSeed(v, seed)
	})
	testkit.Want(t, "the refusal", b.Add(t.Context(), "ROOM", "ada", "weak"), race.ErrTermsAreStale)
}

func TestBotTakesTheLastCardOfItsGoal(t *testing.T) {
	b, setup := bots.New(nil, deals.NewQueue(1, 0), race.DealSeed), racetest.Setup(model.Race, func(s *race.Setup) { s.Options.Goal = 10 })
	for range 20 {
		position := race.DealSeed(rules.Double, racetest.WinSeed)
		for _, move := range partstest.Got(b.Script(t.Context(), bots.Entrant("weak"), setup))(t).Script.Moves {
			next := position.Home() + 1
			inReach := slices.ContainsFunc(position.Legal(nil), func(m rules.Move) bool { return strings.HasSuffix(m.String(), "f") })
			testkit.Must(t, position.Play(move))
			if inReach && position.Home() < next && next == 10 {
				t.Fatalf("it played %s with card %d in reach", move, next)
			}
		}
	}
}
