package rooms_test

import (
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func (d *diary) Released(game *visibility.Game)    { d.note("released", game.Seat()) }
func (d *diary) Moved(game *visibility.Game)       { d.note("moved", game.Seat()) }
func (d *diary) Ranked(all []race.Standing)        { d.note("ranked", all[0].Place, all[1].Place) }
func (d *diary) Changed(room *visibility.Snapshot) { d.note(outline(room.Room)) }
func (d *diary) Reset(room *visibility.Snapshot)   { d.note("reset", outline(room.Room)) }
func (d *diary) Gone()                             { d.note("gone") }

func observe(p *partstest.Parts) (*rooms.Observed, *diary) {
	told := new(diary)
	observed := p.Rooms.Observe(code, told)
	p.T.Cleanup(observed.Close)
	return observed, told
}

func connect(t *testing.T, observed *rooms.Observed, player string) {
	t.Helper()
	testkit.Must(t, observed.Connect(t.Context(), player, func(*visibility.Snapshot) {}))
}

func TestObserverHearsAnotherNodesEventsInOrder(t *testing.T) {
	one := partstest.New(t)
	two := one.Other()
	one.Create(code, model.Race, func(s *race.Setup) { s.Deal.Seed = "vec-0" })
	observed, told := observe(two)
	connect(t, observed, "")
	one.Play(code, partstest.Racing+"bo play d, bo play d, close") // the second draw sends a card home
	two.Room(code)
	testkit.Want(t, "told", told.take(), "reset waiting/1, waiting/2, waiting/2, countdown/2, racing/2, moved 1, moved 1, ranked 2 1, released 1, finished/2")
}

func TestObserverHearsNothingThatIsNotStored(t *testing.T) {
	p := partstest.New(t)
	p.Create(code, model.Race)
	observed, told := observe(p)
	p.Store.Fail("room/")
	testkit.Want(t, "the error", observed.Do(t.Context(), racetest.Step("bo join", 0)), partstest.ErrDown)
	observed.Peek(func(room *visibility.Snapshot) { told.note("peek", outline(room.Room)) })
	testkit.Want(t, "told", told.take(), "peek waiting/1")
}

func TestObserverHearsOfAFailoverAndOfADeletion(t *testing.T) {
	p := partstest.New(t)
	p.Create(code, model.Race)
	p.Play(code, "bo join")
	_, told := observe(p)
	p.Store.CutLog("room/"+code, 1)
	p.Play(code, "close")
	testkit.Want(t, "after a failover", told.take(), "reset waiting/1, cancelled/1")
	testkit.Must(t, p.Rooms.Delete(t.Context(), code))
	p.PassUntil(time.Second, "the room is gone", func() bool { return strings.Contains(told.take(), "gone") })
}

func TestClosingAReplacedObserverLeavesTheNewOne(t *testing.T) {
	p := partstest.New(t)
	p.Create(code, model.Race)
	old := p.Rooms.Observe(code, new(diary))
	_, told := observe(p)
	old.Close()
	p.Play(code, "bo join")
	testkit.Want(t, "told", told.take(), "waiting/2")
}

func TestSeatIsConnectedUntilItsLastSocketOnAnyNodeGoes(t *testing.T) {
	one := partstest.New(t)
	one.Create(code, model.Race)
	here, _ := observe(one)
	there, _ := observe(one.Other())
	sockets := []*rooms.Observed{here, there, there}
	for _, observed := range sockets {
		connect(t, observed, "ada")
	}
	for _, observed := range sockets {
		testkit.Want(t, "connected", one.Room(code).Seats[0].Connected, true)
		observed.Disconnect("ada")
	}
	testkit.Want(t, "connected with no socket", one.Room(code).Seats[0].Connected, false)
}

func TestFailedConnectCountsNoSocket(t *testing.T) {
	p := partstest.New(t)
	observed, _ := observe(p)
	testkit.Want(t, "the error", observed.Connect(t.Context(), "ada", nil), rooms.ErrNoRoom)
	p.Create(code, model.Race)
	testkit.Want(t, "connected", p.Room(code).Seats[0].Connected, false)
}

func TestDeadNodesSocketsAreGone(t *testing.T) {
	one := partstest.New(t)
	two := one.Other()
	one.Create(code, model.Race)
	observed, _ := observe(two)
	connect(t, observed, "ada")
	two.Stop()
	testkit.Want(t, "connected while the lease lasts", one.Room(code).Seats[0].Connected, true)
	one.PassUntil(3*time.Second, "the seat is away", func() bool { return !one.Room(code).Seats[0].Connected })
}
