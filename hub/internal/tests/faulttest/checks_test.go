//go:build unix

package faulttest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// check compares what the viewers were told with what is stored.
func (tr *trial) check() {
	t := tr.fleet.t
	var rooms []protocol.Room
	for _, viewers := range tr.races {
		rooms = append(rooms, viewers[0].room)
	}
	s := tr.fleet.awaitCounted(rooms...)
	for _, viewers := range tr.races {
		checkRace(t, s, viewers)
	}
	checkCountedOnce(t, s, rooms...)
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
		want(t, "the log of "+room.Code+" against the answered moves", fmt.Sprintf("%v", moves[seat.Number]), fmt.Sprint(v.moves[:v.answered]))

		game := rules.NewGame(race.DealSeed(setup.Options.Variant, setup.Deal.Seed), setup.Options.Undo)
		for _, move := range moves[seat.Number] {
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

// awaitCounted waits until the rooms' results have been counted, which after a
// crash is left to a sweep, and gives the store.
func (f *fleet) awaitCounted(rooms ...protocol.Room) (s store.Store) {
	var tick <-chan time.Time
	testkit.Eventually(f.t, "every result is counted", func() bool {
		if tick != nil {
			<-tick // copying a file store is slow
		}
		s, tick = f.readStore(), time.After(2*time.Second)
		finished := schedule.Schedule{Store: s, Name: "finished"}
		return !slices.ContainsFunc(rooms, func(room protocol.Room) bool {
			_, counted, err := store.Score(f.t.Context(), s, finished.SetOf(room.Code), room.Code)
			return err != nil || !counted
		})
	})
	return s
}

// checkCountedOnce reads the sets themselves, since their readers hide a double.
func checkCountedOnce(t *testing.T, s store.Store, rooms ...protocol.Room) {
	members := func(set string) []store.Member {
		all, err := s.Range(t.Context(), set, 0, math.MaxInt32)
		testkit.Must(t, err)
		return all
	}
	played, entered := map[string][]string{}, map[string][]string{}
	for _, room := range rooms {
		for _, seat := range room.Seats {
			played[seat.Player] = append(played[seat.Player], fmt.Sprintln(room.Code, seat.Place, seat.Best, seat.N, seat.Score))
			if room.Day != "" {
				entered[room.Day] = append(entered[room.Day], seat.Player)
			}
		}
	}
	sorted := func(texts []string) string { return fmt.Sprint(slices.Sorted(slices.Values(texts))) }
	for player, results := range played {
		var counted []string
		for _, member := range members("games/" + player) {
			var g model.Game
			testkit.Must(t, json.Unmarshal([]byte(member.Name), &g))
			counted = append(counted, fmt.Sprintln(g.Code, g.Place, g.Best, g.Moves, g.Score))
		}
		want(t, "the history of "+player, sorted(counted), sorted(results))
	}
	for day, players := range entered {
		var listed []string
		for _, member := range members("daily/" + day + "/double/board") {
			listed = append(listed, member.Name)
		}
		want(t, "the leaderboard", sorted(listed), sorted(players))
	}
	checkRatedOnce(t, s, rooms)
}

func checkRatedOnce(t *testing.T, s store.Store, rooms []protocol.Room) {
	races, rated := map[string]int{}, 0
	for _, room := range rooms {
		for _, seat := range room.Seats {
			if room.Rated {
				races[seat.Player]++
			}
		}
		if room.Rated {
			rated++
		}
	}
	cards, err := ratings.New(s, nil, nil).Find(t.Context(), slices.Collect(maps.Keys(races))...)
	testkit.Must(t, err)
	for player, count := range races {
		want(t, "the rated races of "+player, cards[player].Shown(rules.Double).Games, count)
	}
	t.Logf("%d rated races, each counted once", rated)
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
func result(room protocol.Room) string {
	parts := []string{string(room.Phase)}
	for _, s := range room.Seats {
		parts = append(parts, fmt.Sprintf("%s %s/%s, place %d, %d moves, best %d, score %d, %d ms",
			s.Player, s.Status, s.Reason, s.Place, s.N, s.Best, s.Score, s.EndedMilli))
	}
	return strings.Join(parts, "; ")
}
