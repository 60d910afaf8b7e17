package rooms_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const code = "ROOM"

// diary is what a subscriber or an observer has been told.
type diary struct {
	mu    sync.Mutex
	notes []string
}

func (d *diary) note(words ...any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.notes = append(d.notes, strings.TrimSpace(fmt.Sprintln(words...)))
}

// take gives the notes since it was last called.
func (d *diary) take() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer func() { d.notes = nil }()
	return strings.Join(d.notes, ", ")
}

// outline is a room's phase and its number of seats.
func outline(room *model.Room) string {
	if room == nil {
		return "nil"
	}
	return fmt.Sprint(room.Phase, "/", len(room.Seats))
}

func TestSecondCreateChangesNothing(t *testing.T) {
	p := partstest.New(t)
	p.Create(code, model.Race)
	p.Other().Create(code, model.Practice)
	testkit.Want(t, "the kind", p.Room(code).Kind, model.Race)
}

func TestUnknownCodeIsRefusedAndLeavesNothing(t *testing.T) {
	p := partstest.New(t)
	writes, observed := p.Store.Writes(""), p.Rooms.Observe(code, new(diary))
	for _, err := range []error{
		p.Rooms.Do(t.Context(), code, racetest.Step("bo join", 0)),
		p.Rooms.Read(t.Context(), code, nil),
		partstest.Err(p.Rooms.Snapshot(t.Context(), code)),
		observed.Connect(t.Context(), "bo", nil),
	} {
		testkit.Want(t, "the error", err, rooms.ErrNoRoom)
	}
	observed.Peek(func(*visibility.Snapshot) { t.Error("a room that is not there is shown") })
	observed.Close()
	testkit.Want(t, "writes", writes(), "")
	testkit.Want(t, "rooms in memory", p.Rooms.Held(), 0)
}

func TestNodeThatIsBehindDecidesOnWhatIsStored(t *testing.T) {
	one := partstest.New(t)
	two := one.Other()
	two.Store.LosesNotices.Store(true)
	two.Create(code, model.Race)
	one.Play(code, "bo join")
	testkit.WantError(t, two.Rooms.Do(t.Context(), code, racetest.Step("cy join", 0)), "seats are taken")
	one.Play(code, "bo leave")
	two.Play(code, "cy join")
	testkit.Want(t, "the second seat", one.Room(code).Seats[1].Player, "cy")
}

func TestUnusedRoomLeavesMemory(t *testing.T) {
	p := partstest.New(t)
	p.Create(code, model.Race)
	testkit.Want(t, "rooms in memory", p.Rooms.Held(), 1)
	p.PassUntil(5*time.Second, "the room has left memory", func() bool { return p.Rooms.Held() == 0 })
}

func TestRoomIsDeletedOnlyAfterWhatFeaturesKeep(t *testing.T) {
	p := partstest.New(t)
	told, failure := new(diary), partstest.ErrDown
	p.Rooms.OnDeleted(func(_ context.Context, deleted string) error {
		told.note(deleted, "from", p.Store.Holds("room/"))
		return failure
	})
	p.Create(code, model.Race)
	p.Play(code, "close")
	testkit.Want(t, "the error", p.Rooms.Delete(t.Context(), code), partstest.ErrDown)
	failure = nil
	testkit.Must(t, p.Rooms.Delete(t.Context(), code))
	testkit.Want(t, "told", told.take(), "ROOM from room/ROOM, ROOM from room/ROOM")
	testkit.Want(t, "afterwards", partstest.Err(p.Rooms.Snapshot(t.Context(), code)), rooms.ErrNoRoom)
}
