package review_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// nearWin is a game that was given up a few moves before its win.
func nearWin(t *testing.T) visibility.PublicRun {
	table := racetest.New(t, racetest.Setup(race.Practice), fmt.Sprintf("ada ready, ada line %d, ada stop", len(racetest.WinLine)-5))
	return partstest.Got(visibility.Take(table.Room, table.Now).PublicRun(0))(t)
}

func TestReviewShowsTheWinAndIsWorkedOutOnce(t *testing.T) {
	p, run := partstest.New(t), nearWin(t)
	found := partstest.Got(review.New(p.Store).Review(t.Context(), "ROOM", run))(t)
	testkit.Want(t, "winnable after", found.Winnable, len(run.Moves))
	testkit.Want(t, "the verdict", found.Next, solver.Won)
	frames := partstest.Got(found.Frames(run))(t)
	testkit.Want(t, "frames", len(frames), len(found.Line)+1)
	testkit.Want(t, "cards home at the end", frames[len(frames)-1].Board.Home, 104)

	other := p.Other()
	writes := other.Store.Writes("review/")
	again := partstest.Got(review.New(other.Store).Review(t.Context(), "ROOM", run))(t)
	testkit.Want(t, "on another node", fmt.Sprint(*again), fmt.Sprint(*found))
	testkit.Want(t, "writes", writes(), "")
}

func TestReviewThatIsCutShortIsNotKept(t *testing.T) {
	p := partstest.New(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	testkit.WantError(t, partstest.Err(review.New(p.Store).Review(ctx, "ROOM", nearWin(t))), "solver is busy")
	testkit.Want(t, "stored", p.Store.Holds("review/"), "")
}

func TestGameThatWasNeverWinnableHasNoFrames(t *testing.T) {
	frames := partstest.Got((&review.Finding{Winnable: -1}).Frames(nearWin(t)))(t)
	testkit.Want(t, "frames", string(partstest.Got(json.Marshal(frames))(t)), "[]")
}

func TestFindingsGoWithTheirRoom(t *testing.T) {
	p, run := partstest.New(t), nearWin(t)
	r := review.New(p.Store)
	for _, run.Seat.Number = range []int{0, race.MaxSeats - 1} {
		testkit.Must(t, partstest.Err(r.Review(t.Context(), "ROOM", run)))
	}
	testkit.Must(t, partstest.Err(r.Review(t.Context(), "OTHER", run)))
	writes := p.Store.Writes("review/")
	testkit.Must(t, r.RoomDeleted(t.Context(), "ROOM"))
	testkit.Want(t, "writes", writes(), "review/ROOM/0 review/ROOM/49")
	testkit.Want(t, "stored", p.Store.Holds("review/"), "review/OTHER/49")
}
