package lobby_test

import (
	"fmt"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func listed(s *race.Setup) { s.Options.Listed = true }

// start gives a function that reads the lobby.
func start(t *testing.T) (*partstest.Parts, func() string) {
	p := partstest.New(t)
	l := lobby.New(p.Store, p.Rooms, p.Sweeper)
	p.Rooms.OnChanged(l.RoomChanged)
	return p, func() string {
		page, _, err := l.Page(t.Context(), 0, 10)
		testkit.Must(t, err)
		return partstest.Codes(page)
	}
}

func TestOnlyListedRoomsShowAndOnlyUntilTheyAreOver(t *testing.T) {
	p, shown := start(t)
	p.Create("PRIVATE", model.Race)
	for _, code := range []string{"LIVE", "OPEN"} {
		p.Clock.Advance(time.Millisecond)
		p.Create(code, model.Race, listed)
	}
	p.Play("LIVE", partstest.Racing)
	testkit.Want(t, "shown", shown(), "OPEN LIVE")
	p.Play("LIVE", "ada stop, bo stop")
	p.Play("OPEN", "ada leave")
	testkit.Want(t, "stored, with nobody reading", p.Store.Members("listed"), "")
}

func TestPrivateRoomsAndRunningRacesCostNoWrite(t *testing.T) {
	p, _ := start(t)
	p.Create("LIVE", model.Race, listed)
	p.Play("LIVE", partstest.Racing)
	writes := p.Store.Writes("listed")
	p.Play("LIVE", "bo stop")
	p.Create("PRIVATE", model.Race)
	p.Play("PRIVATE", "close")
	testkit.Want(t, "writes", writes(), "")
}

func TestDesertedRoomIsHiddenUntilSomeoneComes(t *testing.T) {
	p, shown := start(t)
	p.Create("OPEN", model.Race, listed)
	p.Clock.Advance(race.AwayLimit - time.Millisecond)
	testkit.Want(t, "just before", shown(), "OPEN")
	p.Clock.Advance(time.Millisecond)
	testkit.Want(t, "deserted", shown(), "")
	p.Play("OPEN", "bo join")
	testkit.Want(t, "after a join", shown(), "OPEN")
}

func TestRaceWhoseFinishIsUndoneIsListedAgain(t *testing.T) {
	p, shown := start(t)
	p.Create("LIVE", model.Race, listed)
	p.Play("LIVE", partstest.Racing+"close")
	p.Store.CutLog("room/LIVE", 1)
	testkit.Want(t, "the phase", p.Room("LIVE").Phase, model.Racing)
	testkit.Eventually(t, "the room is listed", func() bool { return shown() == "LIVE" })
}

func TestAbandonedRoomsAreTidiedAwayAndNotByAVisitor(t *testing.T) {
	p, shown := start(t)
	for i := range 200 {
		p.Create(fmt.Sprint("ROOM", i), model.Race, listed)
	}
	p.Clock.Advance(race.AwayLimit)
	writes := p.Store.Writes("listed")
	testkit.Want(t, "shown", shown(), "")
	testkit.Want(t, "a visitor's writes", writes(), "listed listed listed listed")
	p.SweepAfter(time.Second)
	testkit.Eventually(t, "the list is empty", func() bool { return p.Store.Members("listed")+p.Store.Members("listed-deserted") == "" })
}
