// Command dealer is the server for the tests in static/test. It plays one room
// through race and visibility with no clock, so that a test owns the time.
//
// It answers each line of JSON with one: "deal" and "move" with what a page would
// be sent, and "cards" with what each card goes on.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

const player = "ada"

type request struct {
	Type, Seed, Move, Card string
	Variant                rules.Variant
	Undo                   bool
	N                      int
}

func main() {
	var room *race.Room
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var q request
		must(json.Unmarshal(lines.Bytes(), &q))
		var answer []byte
		switch q.Type {
		case "cards":
			answer = cards()
		case "deal":
			room = deal(q)
			answer = board(room)
		case "board":
			answer = board(room)
		default:
			answer = move(room, q)
		}
		fmt.Printf("%s\n", answer)
	}
}

func cards() []byte {
	all := map[string]map[string]string{}
	for _, card := range rules.Shuffle(rules.Canfield, "any") {
		column, foundation := card.GoesOn()
		all[card.String()] = map[string]string{"column": column, "foundation": foundation}
	}
	text, err := json.Marshal(all)
	must(err)
	return text
}

func deal(q request) *race.Room {
	room := race.New(race.DealSeed)
	apply(room, race.Create(racetest.Setup(race.Practice, func(s *race.Setup) {
		s.Deal.Seed, s.Options.Variant, s.Options.Undo = q.Seed, q.Variant, q.Undo
	})))
	ready, err := room.SetReady(player, true)
	must(err)
	apply(room, ready)
	return room
}

func move(room *race.Room, q request) []byte {
	event, err := room.Move(player, q.N, q.Move, q.Card)
	if refused, ok := refusal.Of(err); ok {
		return protocol.Encode(protocol.Error{Error: refused, N: &q.N})
	}
	apply(room, event)
	return board(room)
}

// apply applies an event, and those that it makes due.
func apply(room *race.Room, event *race.Event) {
	for ; event != nil; event = room.Due(racetest.Start, testkit.AlwaysUp{}) {
		event.At = racetest.Start
		_, err := room.Apply(event)
		must(err)
	}
}

func board(room *race.Room) []byte {
	snapshot := visibility.Take(room, racetest.Start)
	return snapshot.Games()[0].BoardAhead(snapshot.Access(visibility.Viewer{Player: player}))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
