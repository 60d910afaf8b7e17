package audience_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// largeRace has fifty racing, of whom all but ada, bo and cy are called by their seats.
func largeRace(t *testing.T, script string) node {
	return start(t, model.Race, script, racetest.Seats(race.MaxSeats), func(s *race.Setup) {
		s.Entrants = append(s.Entrants, race.Entrant{Player: "bo", Kind: model.Human}, race.Entrant{Player: "cy", Kind: model.Human})
		for len(s.Entrants) < race.MaxSeats {
			s.Entrants = append(s.Entrants, race.Entrant{Player: fmt.Sprint(len(s.Entrants)), Kind: model.Human})
		}
	})
}

func allReady() string {
	steps := []string{"ada ready, bo ready, cy ready"}
	for seat := 3; seat < race.MaxSeats; seat++ {
		steps = append(steps, fmt.Sprint(seat, " ready"))
	}
	return strings.Join(steps, ",")
}

func TestLargeRoomSendsOwnMovesAtOnceAndOthersTogether(t *testing.T) {
	n := largeRace(t, allReady())
	shown := new(page)
	ada, program, table := n.open("ada", nil), n.open("bo", nil), n.open("cy", shown)
	// The spectator's message shows that a round of updates has been sent, since it comes last.
	spectator := n.open("", nil)
	n.Play(code, "3 play d")
	n.Clock.Advance(1500 * time.Millisecond)
	spectator.Await("board", func(m partstest.Message) bool { return m.N == 1 })
	for _, c := range []*client{ada, program, table, spectator} {
		c.drained()
	}
	renders := shown.renders.Load()

	// The count of spectators comes in its own time.
	without := func(got string) string { return strings.TrimSpace(strings.ReplaceAll(got, "watching", "")) }
	ada.firstMove()
	n.Play(code, "49 play d, 49 play d, 48 play d, 47 stop")
	testkit.Want(t, "the mover", without(ada.got()), "board0@1")
	testkit.Want(t, "a rival, at first", without(program.got()), "")

	n.Clock.Advance(1500 * time.Millisecond)
	spectator.Await("room")
	testkit.Want(t, "a rival", without(program.got()), "progress0@1 progress48@1 progress49@2")
	testkit.Want(t, "a rival's page", without(table.got()), "progress49@2 standings")
	testkit.Want(t, "renders for it", shown.renders.Load(), renders)

	n.PassUntil(time.Second, "a racer is told of the others", func() bool { return strings.Contains(table.got(), "racing") })
	n.Play(code, "bo stop")
	program.Await("room", func(m partstest.Message) bool { return m.Seats[1].Status == "stopped" })
}

func TestRoundsChatIsForMembersAndHoldsAsidesBack(t *testing.T) {
	n := start(t, model.Race, "ada join", func(s *race.Setup) {
		s.Entrants = nil
		s.Group = race.Group{Party: "PARTY", Host: "ada", Members: []race.Member{{Player: "ada"}, {Player: "bo"}}}
	})
	ada, bo, cy := n.open("ada", nil), n.open("bo", nil), n.open("cy", nil)
	testkit.Want(t, "the party's code, to a member and to a stranger", bo.Await("room").Party+"/"+cy.Await("room").Party, "PARTY/")
	testkit.WantError(t, cy.say("hello"), "for the party's members")
	testkit.Must(t, bo.say("before the deal"))
	testkit.Want(t, "an aside", ada.Await("chat").Aside, false)

	n.Play(code, "ada start")
	testkit.Must(t, bo.say("after it"))
	bo.Await("chat", func(m partstest.Message) bool { return m.Aside })
	testkit.Want(t, "a racer or a stranger hears", strings.Contains(ada.got()+cy.got(), "chat"), false)

	bo.session.SetOusted(true)
	testkit.WantError(t, bo.say("still here"), "for the party's members")
}

func TestLargeRoomSendsAReleasedBoardToWatchersAlone(t *testing.T) {
	n := start(t, model.Race, "ada ready", racetest.Seats(9), func(s *race.Setup) {
		s.Options.Watch = model.WatchFair
		for len(s.Entrants) < 9 {
			bot := racetest.Bot()
			bot.Player, bot.Script = fmt.Sprint("bot-", len(s.Entrants)), &race.Run{Moves: []rules.Move{rules.Draw}, Millis: []int64{1000}}
			s.Entrants = append(s.Entrants, bot)
		}
	})
	ada, spectator := n.open("ada", nil), n.open("", nil)
	hasCome := func(text string) func() bool { return func() bool { return strings.Contains(spectator.got(), text) } }
	n.PassUntil(time.Second, "the bots have drawn", hasCome("progress8@1"))
	ada.drained()
	n.Play(code, "ada play d")
	n.PassUntil(time.Second, "their boards go on", hasCome("board8@1"))
	testkit.Want(t, "a racer is sent their counts again", strings.Contains(ada.got(), "progress"), false)
}
