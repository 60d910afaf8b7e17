package visibility_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/rules/solver"
)

func practice(v rules.Variant, seed string, undo bool) race.Setup {
	return racetest.Setup(model.Practice, func(s *race.Setup) { s.Options.Variant, s.Deal.Seed, s.Options.Undo = v, seed, undo })
}

// playGames visits each position of seeded games. They follow the hints, so that
// some are won, with random moves and undos between. One in four has no undo.
func playGames(t testing.TB, v rules.Variant, games uint64, visit func(*racetest.Table)) {
	for seed := range games {
		random := rand.New(rand.NewPCG(seed, 0))
		table := racetest.New(t, practice(v, fmt.Sprint("ahead ", seed), seed%4 != 3), "ada ready")
		seat := table.Room.Seats[0]
		visit(table)
		for _, m := range plan(table.Room.Start()) {
			for table.Room.Options.Undo && random.IntN(12) == 0 {
				detour := 0
				for ; detour < 1+random.IntN(4); detour++ {
					legal := slices.DeleteFunc(seat.Game.Legal(), func(m rules.Move) bool { return m == rules.Undo || wins(*seat.Game, m) })
					if len(legal) == 0 {
						break
					}
					visit(table.Play("ada play " + legal[random.IntN(len(legal))].String()))
				}
				for range detour {
					visit(table.Play("ada play u"))
				}
			}
			visit(table.Play("ada play " + m.String()))
		}
	}
}

func plan(start rules.Position) []rules.Move { return solver.PlayOut(start, solver.Average, 0) }

func wins(game rules.Game, m rules.Move) bool {
	position := game.Position()
	return position.Play(m) == nil && position.Won()
}

// ownBoard is what ada's page is sent of her game.
func ownBoard(r *race.Room) []byte {
	room := visibility.Take(r, r.LastAt)
	return room.Games()[0].BoardAhead(room.Access(ada))
}

// load folds a log afresh, on a deal of one's choice.
func load(t testing.TB, log []string, deal race.Dealer) *race.Room {
	r := race.New(deal)
	for _, entry := range log {
		event, err := race.Decode([]byte(entry))
		testkit.Must(t, err)
		_, err = r.Apply(event)
		testkit.Must(t, err)
	}
	return r
}

func hasUnseen(b rules.Board) bool { return strings.Contains(fmt.Sprint(b), "??") }
