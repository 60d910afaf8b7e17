package promisetest

import (
	"net/http"
	"strings"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// situation brings a room into a named state, and gives Ada's socket in it.
func (s *scene) situation(name string) *nodetest.Client {
	switch name {
	case "waiting": // Ada hosts, Bo has seat 1, and seat 2 is free
		c := s.ada.Open(s.ada.NewRoom(`{"seats":3,"listed":true}`))
		s.site.Player("Bo").Open(c.Code).Join()
		return c
	case "ready":
		return s.situation("waiting").Send("ready")
	case "invited": // Bo hosts, and Ada has no seat yet
		return s.ada.Open(s.site.Player("Bo").NewRoom(`{}`))
	case "guest":
		return s.situation("invited").Join()
	case "watching": // Bo plays
		return s.ada.Open(nodetest.Race("", s.site.Player("Bo"))[0].Code)
	case "watched":
		c := s.situation("practice")
		s.site.Open(c.Code).Sync()
		s.advance(time.Second)
		return c
	case "racing": // against Bo
		return nodetest.Race("", s.ada, s.site.Player("Bo"))[0]
	case "practice": // the next move, the 15th, takes a card from the waste home
		c := nodetest.Race(racetest.WinOption, s.ada)[0]
		c.Play(racetest.WinLine[:14]...)
		return c
	case "finished": // a practice game, stopped after a second
		c := s.situation("practice")
		s.advance(time.Second)
		return c.Send("stop").Sync()
	case "won": // against Bo, who has stopped
		both := nodetest.Race(racetest.WinOption, s.ada, s.site.Player("Bo"))
		both[1].Send("stop").Sync()
		both[0].Play(racetest.WinLine...)
		return both[0]
	case "bot-plays": // and Ada has stopped
		return s.ada.Open(s.ada.NewRoom(`{"countdown":0,"bots":["weak"]}`)).Send("ready").Send("stop")
	case "daily-finished":
		var room struct{ Code, Day string }
		s.ada.Post("/api/v1/daily/double", "").Want(http.StatusOK).Into(&room)
		c := s.ada.Open(room.Code).Send("ready")
		c.Own()
		c.Send("stop").Sync()
		testkit.Eventually(s, "Ada is on the leaderboard", func() bool {
			return strings.Contains(s.site.Get("/api/v1/daily/double/"+room.Day).Want(http.StatusOK).Body, s.ada.ID)
		})
		return c
	case "failover": // drops the last entry of the room's log
		c := nodetest.Race("", s.ada)[0].Send("stop").Sync()
		s.world.Redis.Do("RPOP", "canfield:v1:log:{room/"+c.Code+"}")
		s.advance(5 * time.Second)
		return c
	}
	s.Fatalf("the test does not know %q", name)
	return nil
}

func (s *scene) advance(by time.Duration) {
	s.understand(s.world != nil) // the binary goes by the real clock
	s.world.Clock.Advance(by)
}
