package ongoing_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/ongoing"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func on(p *partstest.Parts) *ongoing.Ongoing {
	o := ongoing.New(p.Store, p.Rooms)
	p.Rooms.OnChanged(o.RoomChanged)
	return o
}

// listed has the players who have an entry, found without reading their lists.
func listed(p *partstest.Parts) string {
	return strings.ReplaceAll(p.Store.Holds("current/"), "current/", "")
}

func TestOnlyThoseWhoComeGoOrFinishAreWrittenFor(t *testing.T) {
	p := partstest.New(t)
	on(p)
	p.Create("ROOM", model.Race, racetest.Seats(8))
	p.Play("ROOM", "hal join, hal leave, bo join, cy join, di join, ed join, flo join, gus join")
	writes := p.Store.Writes("current/")
	step := func(script, want string) {
		t.Helper()
		p.Play("ROOM", script)
		testkit.Want(t, "writes for "+script, writes(), want)
	}
	step("ivy join", "current/ivy")
	step("bo ready", "")

	observed := p.Rooms.Observe("ROOM", nil)
	defer observed.Close()
	for range 2 {
		testkit.Must(t, observed.Connect(t.Context(), "cy", func(room *visibility.Snapshot) {
			testkit.Want(t, "connected", room.SeatOf("cy").Connected, true)
		}))
		observed.Disconnect("cy")
	}
	testkit.Want(t, "writes for a reconnect", writes(), "")

	step("ivy leave", "current/ivy")
	step("di ready, ed ready, flo ready, gus ready, ada start, ada play d", "current/cy")
	step("di stop", "current/di")
}

func TestNoEntryOutlivesItsSeat(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"leaving":         {"bo leave", "ada cy"},
		"the host leaves": {"ada leave", "bo cy"},
		"coming back":     {"bo leave, bo join", "ada bo cy"},
		"being removed":   {"ada remove 1", "ada cy"},
		"an early start":  {"cy ready, ada start", "ada cy"},
		"cancelling":      {"close", ""},
		"all leave":       {"ada leave, bo leave, cy leave", ""},
		"stopping":        {"bo ready, cy ready, ada start, bo stop", "ada cy"},
		"the finish":      {"bo ready, ada start, bo stop, ada stop", ""},
	} {
		for nodes := 1; nodes <= 2; nodes++ {
			t.Run(fmt.Sprint(name, " on ", nodes), func(t *testing.T) {
				p := partstest.New(t)
				on(p)
				p.Create("ROOM", model.Race, racetest.Seats(4))
				joining := p
				if nodes == 2 {
					joining = p.Other()
					on(joining)
				}
				joining.Play("ROOM", "bo join, cy join")
				p.Play("ROOM", c.script)
				// One node's writes may overtake the other's, which then puts that right.
				testkit.Eventually(t, "those listed are "+c.want, func() bool { return listed(p) == c.want })
			})
		}
	}
}

// Before is as this node last had the room, and another has written since.
func TestChangesThatAnotherNodeWroteForAreUndone(t *testing.T) {
	for name, c := range map[string]struct{ there, here, want string }{
		"joined there, left here":    {"bo join", "bo leave", "ada"},
		"joined there, stopped here": {"bo join, ada ready, bo ready, wait 3s", "bo stop", "ada"},
	} {
		t.Run(name, func(t *testing.T) {
			p, table := partstest.New(t), racetest.New(t, racetest.Setup(model.Race), "")
			o, first := ongoing.New(p.Store, p.Rooms), table.Room.View(table.Now)
			testkit.Must(t, o.RoomChanged(t.Context(), rooms.Change{Room: table.Play(c.there).Room.View(table.Now)}))
			testkit.Must(t, o.RoomChanged(t.Context(), rooms.Change{Room: table.Play(c.here).Room.View(table.Now), Before: first}))
			testkit.Want(t, "listed", listed(p), c.want)
		})
	}
}

func TestFailedWriteIsMadeUpFor(t *testing.T) {
	p := partstest.New(t)
	on(p)
	p.Create("ROOM", model.Race)
	p.Play("ROOM", "bo join")
	down := p.Store.Fail("current/")
	p.Play("ROOM", "bo leave")
	down.End()
	p.Play("ROOM", "ada ready")
	testkit.Want(t, "listed", listed(p), "ada")
}

func TestOfGivesTheNewestAndExportAndEraseReachAll(t *testing.T) {
	p := partstest.New(t)
	o := on(p)
	for code := range strings.SplitSeq("ABCDEFGHIJKLMN", "") {
		p.Clock.Advance(time.Millisecond)
		p.Create(code, cmp.Or(map[string]model.Kind{"A": model.Daily}[code], model.Race))
	}
	p.Play("B", partstest.Racing)
	p.Play("C", "bo join")
	testkit.Want(t, "the newest", partstest.Codes(partstest.Got(o.Of(t.Context(), "ada"))(t)), "N M L K J I H G F E D C")
	testkit.Want(t, "the export", fmt.Sprint(partstest.Got(o.Export(t.Context(), "ada"))(t)), "[N M L K J I H G F E D C B A]")

	testkit.Must(t, o.Erase(t.Context(), "ada"))
	testkit.Want(t, "listed", listed(p), "bo")
	testkit.Want(t, "the daily", p.Room("A").Phase, model.Cancelled)
	testkit.Want(t, "the seat in a race", p.Room("B").SeatOf("ada").Status, model.Stopped)
	testkit.Want(t, "the seat in a waiting room", p.Room("C").SeatOf("ada"), nil)
}

func TestPausedGameStaysListed(t *testing.T) {
	p := partstest.New(t)
	o := on(p)
	for _, code := range []string{"A", "B", "C"} {
		p.Clock.Advance(time.Millisecond)
		p.Create(code, model.Practice)
	}
	p.Play("B", "ada ready, ada pause")
	writes := p.Store.Writes("current/")
	p.Play("B", "ada resume, ada hide")
	testkit.Want(t, "writes for later pauses", writes(), "")
	testkit.Want(t, "the newest", partstest.Codes(partstest.Got(o.Of(t.Context(), "ada"))(t)), "C B A")
	testkit.Want(t, "the export", fmt.Sprint(partstest.Got(o.Export(t.Context(), "ada"))(t)), "[C B A]")

	testkit.Must(t, o.Erase(t.Context(), "ada"))
	testkit.Want(t, "the paused game", p.Room("B").Phase, model.Finished)
	testkit.Want(t, "what is left", listed(p), "")
}
