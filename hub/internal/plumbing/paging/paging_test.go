package paging

import (
	"fmt"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func scored(t *testing.T, scores ...int64) Cursors {
	s := storetest.File(t, t.TempDir())
	for i, score := range scores {
		testkit.Must(t, s.Add(t.Context(), "set", store.Member{Name: fmt.Sprint(i), Score: score}))
	}
	return In(s, "set")
}

func wantSkip(t *testing.T, c Cursors, cursor string, want int) {
	t.Helper()
	skip, err := c.Skip(t.Context(), cursor)
	testkit.Must(t, err)
	testkit.Want(t, "the members before "+cursor, skip, want)
}

func TestCursorLeadsBackToItsPlace(t *testing.T) {
	c := scored(t, -store.MaxScore, -5, 7, 7, 7, store.MaxScore)
	for skip, want := range []string{"", "-5.0", "7.0", "7.1", "7.2", "9007199254740992.0"} {
		cursor, err := c.At(t.Context(), skip)
		testkit.Must(t, err)
		testkit.Want(t, "the cursor", cursor, want)
		wantSkip(t, c, cursor, skip)
	}
}

func TestThereIsNoCursorPastTheEnd(t *testing.T) {
	cursor, err := scored(t, 1, 2).At(t.Context(), 2)
	testkit.Must(t, err)
	testkit.Want(t, "the cursor", cursor, "")
}

func TestCursorKeepsItsPlaceWhileEarlierMembersComeAndGo(t *testing.T) {
	c := scored(t, 10, 20, 30, 30)
	cursor, err := c.At(t.Context(), 3)
	testkit.Must(t, err)
	testkit.Must(t, c.Set.(Stored).Store.Add(t.Context(), "set", store.Member{Name: "new", Score: 5}))
	wantSkip(t, c, cursor, 4)
	testkit.Must(t, c.Set.(Stored).Store.Remove(t.Context(), "set", "new", "0", "1"))
	wantSkip(t, c, cursor, 1)
}

func TestBadCursorIsRefused(t *testing.T) {
	c := scored(t)
	for _, cursor := range []string{"x", "5", "5.", ".1", "5.-1", "5.4294967296", "9007199254740993.0", "-9007199254740993.0"} {
		_, err := c.Skip(t.Context(), cursor)
		testkit.Want(t, cursor+" is a bad request", refusal.Is(err, refusal.BadRequest), true)
	}
	testkit.WantError(t, BadCursor("abcdefghijklmnopqrstuvwxyz"), `not "abcdefghijklmnopqrst"`)
}

func TestStoreFailureIsNotTakenForTheEnd(t *testing.T) {
	c := scored(t, 1, 2)
	testkit.Must(t, c.Set.(Stored).Store.Close())
	_, err := c.At(t.Context(), 1)
	testkit.WantError(t, err, "not open")
	_, err = c.Skip(t.Context(), "2.0")
	testkit.WantError(t, err, "not open")
}
