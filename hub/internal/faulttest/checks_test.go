//go:build unix

package faulttest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/race"
	"github.com/canfield-race/canfield/hub/internal/store"
	"github.com/canfield-race/canfield/hub/internal/testkit"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

// check compares what the viewers were told with what is stored.
func (tr *trial) check() {
	t := tr.fleet.t
	s := tr.fleet.stopAndOpenStore()
	for _, viewers := range tr.races {
		checkRace(t, s, viewers)
	}
	logs := tr.fleet.logs()
	for _, a := range tr.accounts {
		want(t, "a token is in a log", strings.Contains(logs, a.Token), false)
	}
}

func checkRace(t *testing.T, s store.Store, viewers []*viewer) {
	room := viewers[0].room
	setup, moves := readLog(t, s, room.Code)
	for _, v := range viewers {
		want(t, "a viewer's result in "+room.Code, result(v.room), result(room))
		if v.player == nil {
			continue
		}
		seat := room.Seats[*v.room.You]
		want(t, "the log of "+room.Code+" against the answered moves", fmt.Sprint(moves[seat.Seat]), fmt.Sprint(v.moves[:v.answered]))

		game := rules.NewGame(race.DealSeed(setup.Options.Variant, setup.Deal.Seed), setup.Options.Undo)
		for _, move := range moves[seat.Seat] {
			_, err := game.Play(move)
			testkit.Must(t, err)
		}
		ending := "stopped chose" // and never for absence
		if game.Won() {
			ending = "won "
		}
		want(t, "the result of "+room.Code+" against its replay",
			fmt.Sprintln(seat.Status, seat.Reason, seat.N, seat.Best), fmt.Sprintln(ending, game.Moves(), game.Best()))
	}
}

// readLog gives a room's setup, and its moves by seat.
func readLog(t *testing.T, s store.Store, code string) (setup *race.Setup, moves [race.MaxSeats][]rules.Move) {
	entries, err := s.Read(t.Context(), "room/"+code, store.Head{})
	testkit.Must(t, err)
	for _, entry := range entries {
		event, err := race.Decode(entry.Data)
		if testkit.Must(t, err); event.Setup != nil {
			setup = event.Setup
		} else if isMove(entry.Data) {
			moves[event.Seat] = append(moves[event.Seat], event.Move)
		}
	}
	want(t, code+" has a log", setup != nil, true)
	return setup, moves
}

// result is all of a room that every viewer must agree on at its end.
func result(room views.Room) string {
	text := room.Phase
	for _, s := range room.Seats {
		text += fmt.Sprintf("; %s %s/%s, place %d, %d moves, best %d, score %d, %d ms", s.Player, s.Status, s.Reason, s.Place, s.N, s.Best, s.Score, s.Milli)
	}
	return text
}
