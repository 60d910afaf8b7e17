package requests_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/requests"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestHintsFollowTheGameAndCanBePlayed(t *testing.T) {
	p := partstest.New(t)
	h := requests.New(requests.Config{Rooms: p.Rooms, Solver: deals.NewQueue(1, 0)})
	p.Create("ROOM", model.Practice)
	p.Play("ROOM", "ada ready")
	for n := range 3 {
		after, move, err := h.Hint(t.Context(), "ROOM", "ada")
		testkit.Must(t, err)
		testkit.Want(t, "the moves before the hint", after, n)
		p.Play("ROOM", "ada play "+move.String())
	}
}

func TestHintsAreOnlyForOnesOwnRunningPractice(t *testing.T) {
	for name, c := range map[string]struct {
		kind                 model.Kind
		script, player, want string
	}{
		"a race":          {model.Race, partstest.Racing, "ada", "your own practice"},
		"a daily":         {model.Daily, "ada ready", "ada", "your own practice"},
		"a spectator":     {model.Practice, "ada ready", "bo", "your own practice"},
		"before the deal": {model.Practice, "", "ada", "not being played"},
		"after the end":   {model.Practice, "ada ready, ada stop", "ada", "not being played"},
		"a busy solver":   {model.Practice, "ada ready", "ada", "solver is busy"},
	} {
		t.Run(name, func(t *testing.T) {
			p := partstest.New(t)
			p.Create("ROOM", c.kind)
			p.Play("ROOM", c.script)
			_, move, err := requests.New(requests.Config{Rooms: p.Rooms, Solver: deals.NewQueue(0, 0)}).Hint(t.Context(), "ROOM", c.player)
			testkit.WantError(t, err, c.want)
			testkit.Want(t, "the move", move, 0)
		})
	}
}

func deal(v rules.Variant, seed string) func(*race.Setup) {
	return func(s *race.Setup) { s.Options.Variant, s.Deal.Seed = v, seed }
}

// hint gives the hint in a room, and whether its board says that the game is stuck.
func hint(p *partstest.Parts, code string) (move rules.Move, stuck bool) {
	_, move, err := requests.New(requests.Config{Rooms: p.Rooms, Solver: deals.NewQueue(1, 0)}).Hint(p.T.Context(), code, "ada")
	testkit.Must(p.T, err)
	room := p.Room(code)
	return move, bytes.Contains(room.Games()[0].Board(room.Access(visibility.Viewer{Player: "ada"})), []byte(`"stuck":true`))
}

// The deal is stuck after one move, which only its stock can tell.
func TestHintTellsNothingOfAnUnseenStock(t *testing.T) {
	p := partstest.New(t)
	p.Create("ROOM", model.Practice, deal(rules.Canfield, "22"))
	p.Play("ROOM", "ada ready, ada play 13")
	for range 12 {
		testkit.Want(t, "the hint, and stuck", fmt.Sprint(hint(p, "ROOM")), "d false")
		p.Play("ROOM", "ada play d")
	}
	testkit.Want(t, "the hint and stuck, with the stock seen", fmt.Sprint(hint(p, "ROOM")), fmt.Sprint(rules.Move(0), true))
}

// Each game is played until it is stuck and its stock has been seen, and then taken back to before that.
func TestHintIsWithheldExactlyWhileStuck(t *testing.T) {
	p, withheld := partstest.New(t), 0
	for _, v := range rules.Variants() {
		for seed := range 400 {
			start := race.DealSeed(v, fmt.Sprint(seed))
			line := untilStuck(start)
			if len(line) == 0 {
				continue
			}
			const draws = 35
			line = append(line, slices.Repeat([]rules.Move{rules.Draw}, draws)...)
			code := fmt.Sprint(v, seed)
			p.Create(code, model.Practice, deal(v, fmt.Sprint(seed)))
			p.Play(code, "ada ready")
			for _, m := range line {
				p.Play(code, "ada play "+m.String())
			}
			move, stuck := hint(p, code)
			testkit.Want(t, "stuck, and the hint in "+code, fmt.Sprint(stuck, move), fmt.Sprint(true, rules.Move(0)))
			withheld++

			p.Play(code, strings.Repeat("ada play u,", draws+1))
			move, stuck = hint(p, code)
			want, _ := solver.Hint(start, append(line, slices.Repeat([]rules.Move{rules.Undo}, draws+1)...))
			testkit.Want(t, "stuck, and the hint after undos in "+code, fmt.Sprint(stuck, move), fmt.Sprint(false, want))
		}
	}
	testkit.Want(t, "some games were stuck", withheld >= 3, true)
}

// untilStuck is the weak bot's game until it is stuck, if that comes soon.
func untilStuck(position rules.Position) []rules.Move {
	line := solver.PlayOut(position, solver.Weak, 0)
	for n, m := range line[:min(len(line), 12)] {
		if position.Stuck() || position.Play(m) != nil {
			return line[:n]
		}
	}
	return nil
}

func TestHintTakesTheLastCardOfTheGoal(t *testing.T) {
	p, start := partstest.New(t), race.DealSeed(rules.Double, racetest.WinSeed)
	position, line := start, solver.PlayOut(start, solver.Weak, 0)
	for n, m := range line {
		next := position
		forWholeDeal, _ := solver.Hint(start, line[:n])
		testkit.Must(t, next.Play(forWholeDeal))
		if next.Home() == position.Home() && slices.ContainsFunc(position.Legal(nil), func(m rules.Move) bool { return strings.HasSuffix(m.String(), "f") }) {
			p.Create("ROOM", model.Practice, func(s *race.Setup) { s.Options.Goal = position.Home() + 1 })
			p.Play("ROOM", "ada ready")
			for _, m := range line[:n] {
				p.Play("ROOM", "ada play "+m.String())
			}
			move, _ := hint(p, "ROOM")
			p.Play("ROOM", "ada play "+move.String())
			testkit.Want(t, "the seat", p.Room("ROOM").Seats[0].Status, model.Won)
			return
		}
		testkit.Must(t, position.Play(m))
	}
	t.Fatal("no hint for the whole deal left a card that could go home")
}
