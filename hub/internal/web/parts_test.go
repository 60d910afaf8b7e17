package web

import (
	"context"
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/views"
)

func TestAnswerIsSharedForASecond(t *testing.T) {
	now, fetches := int64(5000), 0
	r := recent[int]{now: func() int64 { return now }, keep: time.Second, timeout: func() time.Duration { return time.Minute }, fetch: func(context.Context) (int, error) {
		fetches++
		return fetches, nil
	}}
	for _, step := range [][2]int64{{0, 1}, {999, 1}, {1, 2}, {-500, 3}} {
		now += step[0]
		got, err := r.get()
		testkit.Must(t, err)
		testkit.Want(t, "the answer", int64(got), step[1])
	}
}

func asJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	testkit.Must(t, err)
	return string(text)
}

// Programs decode the API into the released values, so these must say the same.
func TestRoomValueHasAllThatTheMessageHas(t *testing.T) {
	setup := racetest.Setup(race.Race, racetest.Seats(3), func(s *race.Setup) {
		s.Options.Listed, s.Options.Difficulty, s.Deal.Difficulty, s.Tally = true, "easy", "easy", map[string]int{"bo": 1}
	})
	table := racetest.New(t, setup, "ada bot, bo join, ada ready, bo ready, wait 4s, ada line all, close, bo rematch NEXT")
	room := visibility.Take(table.Room, table.Now)
	for _, player := range []string{"ada", "stranger"} {
		view := visibility.View{Snapshot: room, Access: room.Access(visibility.Viewer{Player: player}), Names: func(id string) string { return id }, Watching: 2}
		testkit.Want(t, "the room for "+player, asJSON(t, roomValue(view)), asJSON(t, view.Message()))
	}
}

// filled gives each field a value of its own.
func filled[T any]() (value T) {
	v := reflect.ValueOf(&value).Elem()
	for i := range v.NumField() {
		switch field := v.Field(i); field.Kind() {
		case reflect.String:
			field.SetString(v.Type().Field(i).Name)
		case reflect.Bool:
			field.SetBool(true)
		case reflect.Struct:
		default:
			field.SetInt(int64(i + 1))
		}
	}
	return value
}

func wantCopied[From, To any](t *testing.T, value func(From) To) {
	from := reflect.ValueOf(filled[From]())
	for field, got := range reflect.ValueOf(value(filled[From]())).Fields() {
		testkit.Want(t, field.Name, got.Interface(), from.FieldByName(field.Name).Interface())
	}
}

func TestEveryFieldOfAValueIsCopied(t *testing.T) {
	wantCopied[daily.Entry](t, entryValue)
	wantCopied[history.Game](t, gameValue)
	game := gameValue(history.Game{Milli: 9, Moves: 5, Details: history.Details{Scripted: true, TakenUp: true, AfterBest: history.Span{Milli: 2, Moves: 1}}})
	testkit.Want(t, "a game's details", game, views.Game{Milli: 7, Moves: 4, Scripted: true, TakenUp: true})
	wantCopied[history.Totals](t, totalsValue)
}
