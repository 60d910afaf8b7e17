package review_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// nearWin is a game that was given up a few moves before its win.
func nearWin(t *testing.T) visibility.PublicRun {
	table := racetest.New(t, racetest.Setup(model.Practice), fmt.Sprintf("ada ready, ada line %d, ada stop", len(racetest.WinLine)-5))
	return partstest.Got(visibility.Take(table.Room, table.Now).PublicRun(0))(t)
}

func TestReviewShowsTheWinAndIsWorkedOutOnce(t *testing.T) {
	p, run := partstest.New(t), nearWin(t)
	found := partstest.Got(review.New(p.Store, p.Runner).Review(t.Context(), "ROOM", run, admit))(t)
	testkit.Want(t, "winnable after", found.Winnable, len(run.Moves))
	testkit.Want(t, "the verdict", found.Next, solver.Won)
	frames := partstest.Got(found.Frames(run))(t)
	testkit.Want(t, "frames", len(frames), len(found.Line)+1)
	testkit.Want(t, "cards home at the end", frames[len(frames)-1].Board.Home, 104)

	other := p.Other()
	writes := other.Store.Writes("review/")
	again := partstest.Got(review.New(other.Store, other.Runner).Review(t.Context(), "ROOM", run, admit))(t)
	testkit.Want(t, "on another node", fmt.Sprint(*again), fmt.Sprint(*found))
	testkit.Want(t, "writes", writes(), "")
}

func admit() error { return nil }

func TestReviewGoesOnForWhoeverAsksAgain(t *testing.T) {
	p, run, admitted := partstest.New(t), nearWin(t), 0
	ctx, cancel := context.WithCancel(t.Context())
	r, count := review.New(p.Store, p.Runner), func() error { admitted++; cancel(); return nil }
	testkit.WantError(t, partstest.Err(r.Review(ctx, "ROOM", run, count)), "solver is busy")
	testkit.Eventually(t, "the finding is stored", func() bool { return p.Store.Holds("review/") != "" })
	testkit.Want(t, "the verdict", partstest.Got(r.Review(t.Context(), "ROOM", run, count))(t).Next, solver.Won)
	testkit.Want(t, "work admitted", admitted, 1)
}

func TestManyWhoAskAtOnceAreAllAnswered(t *testing.T) {
	p, run := partstest.New(t), nearWin(t)
	r := review.New(p.Store, p.Runner)
	var askers sync.WaitGroup
	for i := range 40 {
		askers.Go(func() {
			if _, err := r.Review(t.Context(), fmt.Sprint("ROOM", i/2), run, admit); err != nil {
				t.Error(err)
			}
		})
	}
	askers.Wait()
}

func TestGameThatWasNeverWinnableHasNoFrames(t *testing.T) {
	frames := partstest.Got((&review.Finding{Winnable: -1}).Frames(nearWin(t)))(t)
	testkit.Want(t, "frames", string(partstest.Got(json.Marshal(frames))(t)), "[]")
}

func TestFindingsGoWithTheirRoom(t *testing.T) {
	p, run := partstest.New(t), nearWin(t)
	r := review.New(p.Store, p.Runner)
	for _, run.Seat.Number = range []int{0, race.MaxSeats - 1} {
		testkit.Must(t, partstest.Err(r.Review(t.Context(), "ROOM", run, admit)))
	}
	testkit.Must(t, partstest.Err(r.Review(t.Context(), "OTHER", run, admit)))
	writes := p.Store.Writes("review/")
	testkit.Must(t, r.RoomDeleted(t.Context(), "ROOM"))
	testkit.Want(t, "writes", writes(), "review/ROOM/0 review/ROOM/49")
	testkit.Want(t, "stored", p.Store.Holds("review/"), "review/OTHER/49")
}
