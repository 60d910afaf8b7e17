package lobby_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestRecentKeepsTheLastListedRacesThatWerePlayed(t *testing.T) {
	p := partstest.New(t)
	recent := lobby.New(p.Store, p.Rooms, p.Sweeper)
	p.Rooms.OnFinished(recent.RaceFinished)
	p.Rooms.OnDeleted(recent.RoomDeleted)
	played := partstest.Racing + "ada play " + strings.Join(racetest.WinLine[:24], ", ada play ") + ","
	play := func(code, script string, adjust ...func(*race.Setup)) {
		p.Clock.Advance(time.Millisecond)
		p.Create(code, model.Race, adjust...)
		p.Play(code, script)
	}
	play("PRIVATE", played+"ada stop, bo stop")
	play("UNPLAYED", partstest.Racing+"ada stop, bo stop", listed)
	play("CLOSED", played+"close", listed)
	testkit.Want(t, "there is one", partstest.Got(recent.Rerun(t.Context()))(t) != nil, false)

	for i := range 12 {
		play(fmt.Sprint("R", i), played+"ada stop, bo stop", listed)
	}
	testkit.Must(t, p.Rooms.Delete(t.Context(), "R11"))
	testkit.Want(t, "kept", p.Store.Members("listed-finished"), "R10 R9 R8 R7 R6 R5 R4 R3 R2")
	testkit.Want(t, "one of them", partstest.Got(recent.Rerun(t.Context()))(t).Phase, model.Finished)
}
