package partstest

import (
	"errors"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// Racing is the script that starts a race of two.
const Racing = "bo join, ada ready, bo ready,"

// Create makes the room of racetest.Setup, with a code and no countdown.
func (p *Parts) Create(code string, kind race.Kind, adjust ...func(*race.Setup)) {
	p.T.Helper()
	setup := racetest.Setup(kind, adjust...)
	setup.Code, setup.Options.Countdown = code, 0
	testkit.Must(p.T, p.Rooms.Create(p.T.Context(), setup))
}

// Room is a room as it is stored now.
func (p *Parts) Room(code string) *visibility.Snapshot {
	p.T.Helper()
	return Got(p.Rooms.Snapshot(p.T.Context(), code))(p.T)
}

// Play takes steps that are parted by commas, each with all that follows from it at
// once, such as the cards showing. None may be refused.
func (p *Parts) Play(code, script string) {
	p.T.Helper()
	for step := range strings.SplitSeq(script, ",") {
		if strings.TrimSpace(step) == "" {
			continue
		}
		if err := p.Rooms.Do(p.T.Context(), code, Step(step)); err != nil {
			p.T.Fatalf("%s: %v", step, err)
		}
		p.Room(code)
	}
}

// Step is "close", or a player and one of: join, ready, unready, leave, start, stop,
// skip, remove SEAT, or play MOVE.
func Step(step string) rooms.Decision {
	words := strings.Fields(step)
	if words[0] == "close" {
		return (*race.Room).Close
	}
	player, verb, argument := words[0], words[1], words[len(words)-1]
	return func(r *race.Room) (*race.Event, error) {
		switch verb {
		case "join":
			return r.Join(player, "")
		case "ready", "unready":
			return r.SetReady(player, verb == "ready")
		case "leave":
			return r.Leave(player)
		case "start":
			return r.Launch(player)
		case "stop":
			return r.Stop(player)
		case "skip":
			return r.Skip(player)
		case "remove":
			seat, _ := strconv.Atoi(argument) // a script's own number
			return r.Remove(player, seat)
		case "play":
			return r.Move(player, r.SeatOf(player).N()+1, argument, "")
		}
		return nil, errors.New("no such step")
	}
}

// Codes has the code of each room, parted by spaces.
func Codes(list []*visibility.Snapshot) string {
	codes := make([]string, len(list))
	for i, room := range list {
		codes[i] = room.Code
	}
	return strings.Join(codes, " ")
}
