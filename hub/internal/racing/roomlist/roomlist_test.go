package roomlist_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/roomlist"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// waiting lists rooms that are made in this order, while they wait.
func waiting(p *partstest.Parts, codes string) roomlist.List {
	list := roomlist.List{Store: p.Store, Rooms: p.Rooms, Set: "list", Belongs: func(room *model.Room) bool { return room.Phase == model.Waiting }}
	for code := range strings.FieldsSeq(codes) {
		p.Clock.Advance(time.Millisecond)
		p.Create(code, model.Race)
		testkit.Must(p.T, list.Update(p.T.Context(), p.Room(code).Room))
	}
	return list
}

func page(t *testing.T, list roomlist.List, skip, limit int) string {
	t.Helper()
	found, next, err := list.Page(t.Context(), skip, limit)
	testkit.Must(t, err)
	return fmt.Sprint(partstest.Codes(found), " >", next)
}

func TestPagesGoFromTheNewest(t *testing.T) {
	list := waiting(partstest.New(t), "A B C D")
	testkit.Want(t, "the length", partstest.Got(list.Len(t.Context()))(t), 4)
	testkit.Want(t, "the first page", page(t, list, 0, 2), "D C >2")
	testkit.Want(t, "the last page", page(t, list, 2, 2), "B A >0")
	testkit.Want(t, "beyond the end", page(t, list, 4, 1), " >0")
}

func TestUpdateTakesOffWhatNoLongerBelongs(t *testing.T) {
	p := partstest.New(t)
	list := waiting(p, "A B")
	p.Play("A", "close")
	for _, code := range []string{"A", "B"} {
		testkit.Must(t, list.Update(t.Context(), p.Room(code).Room))
	}
	testkit.Want(t, "the set", p.Store.Members("list"), "B")
}

func TestPagesDropRoomsThatAreStaleGoneOrDamagedAndSkipNoOther(t *testing.T) {
	p := partstest.New(t)
	list := waiting(p, "A B C D E")
	p.Play("C", "close")
	p.Play("E", "close")
	testkit.Must(t, p.Rooms.Delete(t.Context(), "E"))
	testkit.Must(t, p.Store.Append(t.Context(), "room/BAD", store.Head{}, []byte("no event")))
	testkit.Must(t, p.Store.Add(t.Context(), "list", store.Member{Name: "BAD", Score: -store.MaxScore}))
	testkit.Want(t, "the first page", page(t, list, 0, 2), "D >1")
	testkit.Want(t, "the next", page(t, list, 1, 2), "B A >0")
	testkit.Want(t, "the set", p.Store.Members("list"), "D B A")
}

func TestOutageTakesNothingOff(t *testing.T) {
	p := partstest.New(t)
	list := waiting(p, "A")
	p.Store.Fail("room/")
	_, _, err := list.Page(t.Context(), 0, 2)
	testkit.Want(t, "the error", err, partstest.ErrDown)
	testkit.Want(t, "the set", p.Store.Members("list"), "A")
}

func TestCursorKeepsItsPlaceWhenARoomIsAdded(t *testing.T) {
	p := partstest.New(t)
	list := waiting(p, "A B C")
	cursor := partstest.Got(list.Cursors().At(t.Context(), 2))(t)
	waiting(p, "D")
	testkit.Want(t, "the page", page(t, list, partstest.Got(list.Cursors().Skip(t.Context(), cursor))(t), 2), "A >0")
}
