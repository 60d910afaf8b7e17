package race_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/model"
)

// An event is stored before it is applied, so one that does not apply fails its room for good.
func TestEveryRequestThatIsAcceptedApplies(t *testing.T) {
	players := []string{"ada", "bo", "cy"}
	requests := strings.Split(`join,join,join,ready,ready,unready,leave,withdraw,start,stop,skip,bot,bot,arrive,depart,pause,resume,call,hint,`+
		`queue,widen,oust,remove bo,restore bo,host cy,give cy 2/1,set seats 2,set seats 4,rematch NEXT,play d,play wf,wait 4s,wait 70s`, ",")
	quick := racetest.Setup(model.Race, func(s *race.Setup) { s.Quick = true })
	setups := []race.Setup{sprint, quick, round(1), round(2), racetest.Setup(model.Practice), racetest.Setup(model.Daily)}
	var steps []string
	defer func() { t.Log("the last room's steps:", strings.Join(steps, ", ")) }()
	for seed := range 3000 {
		random, table := rand.New(rand.NewPCG(uint64(seed), 0)), racetest.New(t, setups[seed%len(setups)], "")
		for steps = nil; len(steps) < 60; {
			player, step := players[random.IntN(len(players))], requests[random.IntN(len(requests))]
			if (step == "arrive" || step == "depart") && table.Room.SeatOf(player) == nil {
				continue
			} else if !strings.HasPrefix(step, "wait") {
				step = player + " " + step
			}
			steps = append(steps, step)
			_ = table.Try(step) // it may be refused; the table fails the test if an event does not apply
			table.Room.View(table.Now)
		}
	}
}
