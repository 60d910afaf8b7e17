package hints_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/hints"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestHintsFollowTheGameAndCanBePlayed(t *testing.T) {
	p := partstest.New(t)
	h := hints.New(p.Rooms, deals.NewQueue(1, 0))
	p.Create("ROOM", race.Practice)
	p.Play("ROOM", "ada ready")
	for n := range 3 {
		after, move, err := h.For(t.Context(), "ROOM", "ada")
		testkit.Must(t, err)
		testkit.Want(t, "the moves before the hint", after, n)
		p.Play("ROOM", "ada play "+move.String())
	}
}

func TestHintsAreOnlyForOnesOwnRunningPractice(t *testing.T) {
	for name, c := range map[string]struct {
		kind                 race.Kind
		script, player, want string
	}{
		"a race":          {race.Race, partstest.Racing, "ada", "your own practice"},
		"a daily":         {race.Daily, "ada ready", "ada", "your own practice"},
		"a spectator":     {race.Practice, "ada ready", "bo", "your own practice"},
		"before the deal": {race.Practice, "", "ada", "not being played"},
		"after the end":   {race.Practice, "ada ready, ada stop", "ada", "not being played"},
		"a busy solver":   {race.Practice, "ada ready", "ada", "solver is busy"},
	} {
		t.Run(name, func(t *testing.T) {
			p := partstest.New(t)
			p.Create("ROOM", c.kind)
			p.Play("ROOM", c.script)
			_, move, err := hints.New(p.Rooms, deals.NewQueue(0, 0)).For(t.Context(), "ROOM", c.player)
			testkit.WantError(t, err, c.want)
			testkit.Want(t, "the move", move, 0)
		})
	}
}
