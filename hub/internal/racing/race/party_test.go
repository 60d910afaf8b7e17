package race_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

var (
	sprint = racetest.Setup(model.Race, racetest.Seats(3), func(s *race.Setup) { s.Options.Goal, s.Options.Closing = 5, 60 })
	// here are three people in the waiting room.
	here    = "ada arrive, bo join, bo arrive, cy join, cy arrive,"
	sprints = here + "ada ready, bo ready, cy ready, wait 3s,"
)

// round is a sprint of the party of ada, bo and cy, with nobody seated.
func round(number int) race.Setup {
	return racetest.Setup(model.Race, racetest.Seats(race.MaxSeats), func(s *race.Setup) {
		s.Options.Goal, s.Options.Closing, s.Entrants = 5, 60, nil
		s.Group = race.Group{Party: "PARTY", Version: 1, Number: number, Host: "ada"}
		for _, player := range []string{"ada", "bo", "cy"} {
			s.Group.Members = append(s.Group.Members, race.Member{Player: player, Expected: true})
		}
	})
}

func TestNobodyHoldsTheOthersUp(t *testing.T) {
	const seated = "ada join, ada arrive, bo join, bo arrive, cy join, cy arrive,"
	for name, c := range map[string]struct {
		setup        race.Setup
		script, want string
	}{
		"a goal is won":                     {sprint, sprints + "bo line 30", "racing ada*:playing bo:won cy:playing"},
		"the closing clock's last moment":   {sprint, sprints + "bo line 30, wait 59999ms", "racing ada*:playing bo:won cy:playing"},
		"the closing clock":                 {sprint, sprints + "bo line 30, wait 30s, cy line 30, wait 30s", "finished ada*:stopped/time bo:won cy:won"},
		"time is called":                    {sprint, sprints + "ada call, wait 10s, ada call, wait 20s", "finished ada*:stopped/time bo:stopped/time cy:stopped/time"},
		"time is called by those who wait":  {sprint, sprints + "bo stop, cy stop, wait 1m, cy call, wait 30s", "finished ada*:stopped/time bo:stopped/chose cy:stopped/chose"},
		"the host walks off":                {four, here + "ada depart, wait 1m", "waiting ada:waiting bo*:waiting cy:waiting"},
		"the host is here and does nothing": {four, here + "bo ready, cy ready, wait 1m, cy start", "countdown bo*:waiting cy:waiting"},
		"one is ready and closes the tab":   {pair, "ada arrive, bo join, bo arrive, bo ready, bo depart, ada ready", "waiting ada*:waiting bo:waiting"},
		"and is back":                       {pair, "ada arrive, bo join, bo arrive, bo ready, bo depart, ada ready, wait 5s, bo arrive", "countdown ada*:waiting bo:waiting"},
		"the last racer is away":            {pair, racing + "ada stop, bo depart, wait 1m", "finished ada*:stopped/chose bo:stopped/away"},
		"a change takes back ready":         {pair, "bo join, bo ready, ada set undo false, ada ready", "waiting ada*:waiting bo:waiting"},
		"no change does not":                {pair, "bo join, bo ready, ada set undo true, ada ready", "countdown ada*:waiting bo:waiting"},
		"removing twice removes one":        {four, "bo join, ada remove bo, cy join, ada remove bo", "waiting ada*:waiting cy:waiting"},
		"removing is undone":                {four, "bo join, ada remove bo, ada restore bo, bo join", "waiting ada*:waiting bo:waiting"},
		"the host hands over":               {four, "bo join, ada host bo", "waiting ada:waiting bo*:waiting"},

		"a round waits for every member":   {round(2), "ada join, bo join, ada ready, bo ready", "waiting ada*:waiting bo:waiting"},
		"but not for one who sits out":     {round(2), "ada join, bo join, ada ready, bo ready, cy leave", "countdown ada*:waiting bo:waiting"},
		"nor for a host who does not play": {round(2), "ada leave, bo join, cy join, bo ready, cy ready", "countdown bo:waiting cy:waiting"},
		"who starts the first round":       {round(1), "ada leave, bo join, cy join, bo ready, cy ready", "waiting bo:waiting cy:waiting"},
		"from outside":                     {round(1), "ada leave, bo join, cy join, bo ready, ada start", "countdown bo:waiting"},
		"a round outlasts its last player": {round(1), "ada join, ada leave", "waiting"},
		"someone stands in":                {round(2), seated + "ada depart, wait 1m", "waiting bo*:waiting cy:waiting"},
	} {
		t.Run(name, func(t *testing.T) {
			script := c.script
			if c.setup.Group.Party != "" { // a node notes the host's socket for their seat and for their chair
				script = strings.NewReplacer("ada arrive", "ada arrive, ada sit", "ada depart", "ada depart, ada rise").Replace(script)
			}
			testkit.Want(t, "the room", outline(racetest.New(t, c.setup, script).Room), c.want)
		})
	}
}

func TestHostIsBackInChargeOnReturning(t *testing.T) {
	table := racetest.New(t, round(2), "bo join, bo arrive, wait 1m")
	testkit.Want(t, "who stands in", table.Room.Hosting(), "bo")
	testkit.Want(t, "who hosts then", table.Play("ada sit").Room.Hosting(), "ada")
}

func TestHostsAbsenceCountsOnAcrossRounds(t *testing.T) {
	setup := round(2)
	setup.Group.HostAway = racetest.Start - 40_000
	table := racetest.New(t, setup, "cy join, cy arrive, bo join, bo arrive, wait 19s")
	testkit.Want(t, "the host after 59 s", table.Room.Hosting(), "ada")
	testkit.Want(t, "the member who came first stands in", table.Play("wait 1s").Room.Hosting(), "bo")
}

func TestBotGivesItsSeatToAPersonAfterTheRoundHasShrunk(t *testing.T) {
	table := racetest.New(t, round(2), "ada join, bo join, ada bot, bo leave, ada set seats 2, bo join")
	testkit.Want(t, "the room", outline(table.Room), "waiting ada*:waiting bo:waiting")
}

func TestBotGivesItsSeatInAFullRoundToAPerson(t *testing.T) {
	setup := round(2)
	setup.Options.Seats, setup.Entrants = 2, []race.Entrant{racetest.Bot()}
	table := racetest.New(t, setup, "ada join, bo join")
	testkit.Want(t, "the room", outline(table.Room), "waiting bo:waiting ada*:waiting")
	testkit.WantError(t, table.Try("cy join"), "all 2 seats are taken")
}

func TestHostsRefusals(t *testing.T) {
	for _, c := range []struct {
		setup              race.Setup
		script, step, text string
	}{
		{four, here, "bo set undo false", "only the host"},
		{four, here, "ada set seats 2", "3 seats are taken"},
		{pair, "", "ada set seats 1", "a race at least two"},
		{pair, "", "ada set goal 0", "goal must be 1 to 104"},
		{quick, "", "ada set undo false", "are fixed"},
		{sprint, sprints, "ada set undo false", "already started"},
		{sprint, here, "ada give bo 3/0", "0 to 2 cards"},
		{sprint, here, "ada give bo 0/21", "0 to 20 hints"},
		{sprint, here, "ada give zed 1/0", "no person here"},
		{sprint, here, "bo give bo 1/0", "only the host"},
		{sprint, here + "bo ready, wait 59s", "bo start", "for 1 more"},
		{sprint, here + "bo ready, wait 1m", "cy start", "only the host"},
		{sprint, sprints, "bo call", "only the host can call time"},
		{sprint, sprints + "bo stop, wait 2m", "bo call", "half the people"},
		{sprint, sprints, "bo hint", "for a head start"},
		{sprint, here + "ada give bo 0/1, ada ready, bo ready, cy ready, wait 3s, bo hint, bo hint, bo play d", "bo hint", "used all your hints"},
		{quick, "bo join, wait 3s", "ada call", "among friends"},
		{quick, "bo join, wait 3s", "cy queue", "among friends"},
		{four, "bo join, ada remove bo, ada start", "bo queue", "removed you"},
		{round(1), "", "di join", "its party's members"},
		{round(1), "", "ada start", "nobody is ready"},
		{round(1), "ada join, ada start, wait 3s, ada stop", "ada rematch X", "comes by itself"},
	} {
		t.Run(c.step+": "+c.text, func(t *testing.T) {
			testkit.WantError(t, racetest.New(t, c.setup, c.script).Try(c.step), c.text)
		})
	}
}

func TestGoalAndHeadStartDecidePlacesAndNotTheScore(t *testing.T) {
	table := racetest.New(t, sprint, here+"ada give cy 2/0, ada ready, bo ready, cy ready, wait 3s")
	testkit.Want(t, "places at the deal", fmt.Sprint(places(table.Room)), "[2 2 1]")
	for _, player := range []string{"cy", "bo"} {
		for seat := table.Room.SeatOf(player); seat.Status != model.Won; {
			table.Play(player + " play " + racetest.WinLine[seat.N()])
		}
	}
	bo, cy := table.Room.SeatOf("bo"), table.Room.SeatOf("cy")
	testkit.Want(t, "cards and scores", fmt.Sprint(bo.Best(), bo.Score(), cy.Best(), cy.Score()), "5 25 3 15")
	testkit.Want(t, "places", fmt.Sprint(places(table.Room)), "[3 2 1]")
}

func TestSomeoneWhoLeavesThePartyLeavesItsRound(t *testing.T) {
	for script, want := range map[string]string{"": "waiting ada*:waiting", "bo ready, ada start, wait 3s": "racing ada*:playing bo:stopped/left"} {
		setup := round(1)
		table := racetest.New(t, setup, "ada join, bo join,"+script)
		without := setup.Group
		without.Version, without.Members = 2, without.Members[:1]
		table.Decide(table.Room.Plan(without))
		table.Decide(table.Room.Plan(setup.Group)) // an older plan, from a slow node
		testkit.Want(t, "the room", outline(table.Room), want)
		testkit.Want(t, "members", len(table.Room.Group.Members), 1)
	}
}

func TestAnotherGameKeepsTheLength(t *testing.T) {
	options, err := race.Request{"goal": 26}.Options()
	testkit.Must(t, err)
	for _, step := range []struct {
		variant string
		goal    int
	}{{"canfield", 6}, {"canfield-easy", 13}, {"double", 26}} {
		options, err = race.Request{"variant": step.variant}.Change(options)
		testkit.Must(t, err)
		testkit.Want(t, "the goal in "+step.variant, options.Goal, step.goal)
	}
}
