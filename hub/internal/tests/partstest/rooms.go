package partstest

import (
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

// Racing is the script that starts a race of two.
const Racing = "bo join, ada ready, bo ready,"

// Create makes the room of racetest.Setup, with a code and no countdown.
func (p *Parts) Create(code string, kind model.Kind, adjust ...func(*race.Setup)) {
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

// Play takes racetest's steps, which are parted by commas, each with all that follows from it at
// once, such as the cards showing. None may be refused.
func (p *Parts) Play(code, script string) {
	p.T.Helper()
	for step := range strings.SplitSeq(script, ",") {
		if strings.TrimSpace(step) == "" {
			continue
		}
		if err := p.Rooms.Do(p.T.Context(), code, racetest.Step(step, p.Lease.Now())); err != nil {
			p.T.Fatalf("%s: %v", step, err)
		}
		p.Room(code)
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
