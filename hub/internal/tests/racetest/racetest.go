// Package racetest plays rooms from short scripts, with no node and no store.
package racetest

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// Start is when a Table's room is made.
const Start = 1_000_000

// Table is a room, its log and its clock.
type Table struct {
	Room *race.Room
	Log  []string
	Now  int64

	t testing.TB
}

// Setup is a room of a kind on WinSeed, kept secret, with "ada" as its host.
// A race has two seats and a countdown of 3 s. A daily's day ends in an hour.
func Setup(kind model.Kind, adjust ...func(*race.Setup)) race.Setup {
	setup := race.Setup{
		Code: "AAAAAAAAAA", Kind: kind, Deal: race.Deal{Seed: WinSeed, Verdict: "won"},
		Options:  model.Options{Variant: rules.Double, Seats: 1, Undo: true, Watch: model.WatchOpen},
		Entrants: []race.Entrant{{Player: "ada", Kind: model.Human}},
	}
	switch kind {
	case model.Race:
		setup.Options.Seats, setup.Options.Countdown, setup.Options.TimeLimit = 2, 3, 900
	case model.Daily:
		setup.Options.TimeLimit, setup.StartBy = 1800, Start+3_600_000
		setup.Deal.Day, setup.Deal.PublicAt = "1970-01-01", setup.StartBy+1_800_000
	}
	for _, change := range adjust {
		change(&setup)
	}
	return setup
}

// Seats is an adjustment for Setup.
func Seats(n int) func(*race.Setup) { return func(s *race.Setup) { s.Options.Seats = n } }

// Bot draws three times, a second apart, and stops.
func Bot() race.Entrant {
	script := &race.Run{Moves: []rules.Move{rules.Draw, rules.Draw, rules.Draw}, Millis: []int64{1000, 2000, 3000}}
	return race.Entrant{Player: "bot-1", Kind: model.Bot, Level: "weak", Script: script}
}

// New makes a room, and plays a script in it.
func New(t testing.TB, setup race.Setup, script string) *Table {
	t.Helper()
	table := &Table{Room: race.New(race.DealSeed), Now: Start, t: t}
	table.append(race.Create(setup), Start)
	return table.Play(script)
}

// Play takes steps that are parted by commas. None may be refused.
func (tb *Table) Play(script string) *Table {
	tb.t.Helper()
	for step := range strings.SplitSeq(script, ",") {
		if err := tb.Try(step); err != nil {
			tb.t.Fatalf("%s: %v", step, err)
		}
	}
	return tb
}

// Try takes one step, and gives its refusal. Besides those of Step there are
// "wait DURATION", "PLAYER play MOVE...", and "PLAYER line N", which plays WinLine
// up to its Nth move, or with "all" to the win.
func (tb *Table) Try(step string) error {
	tb.t.Helper()
	switch words := strings.Fields(step); {
	case len(words) == 0:
		return nil
	case words[0] == "wait":
		wait, err := time.ParseDuration(words[1])
		tb.Now += wait.Milliseconds()
		return tb.decide(nil, err)
	case len(words) > 2 && words[1] == "play":
		return tb.move(words[0], words[2:])
	case len(words) > 2 && words[1] == "line":
		until, err := strconv.Atoi(words[2])
		if err != nil {
			until = len(WinLine)
		}
		return tb.move(words[0], WinLine[tb.Room.SeatOf(words[0]).N():until])
	}
	return tb.decide(Step(step, tb.Now)(tb.Room))
}

func (tb *Table) move(player string, moves []string) error {
	for i, move := range moves {
		if i > 0 && tb.Room.SeatOf(player).Status == model.Won {
			break // at a goal
		}
		if err := tb.decide(Step(player+" play "+move, tb.Now)(tb.Room)); err != nil {
			return err
		}
	}
	return nil
}

// Decide is Play for a request that no script can make.
func (tb *Table) Decide(event *race.Event, refused error) {
	tb.t.Helper()
	if err := tb.decide(event, refused); err != nil {
		tb.t.Fatal(err)
	}
}

// decide appends a request's event, and then those that time calls for.
func (tb *Table) decide(event *race.Event, refused error) error {
	if event != nil {
		tb.append(event, tb.Now)
	}
	for due := tb.Room.Due(tb.Now, testkit.AlwaysUp{}); due != nil; due = tb.Room.Due(tb.Now, testkit.AlwaysUp{}) {
		tb.append(due, max(due.At, tb.Room.LastAt))
	}
	return refused
}

func (tb *Table) append(event *race.Event, at int64) {
	event.At = at
	entry, err := event.Encode()
	if err == nil {
		_, err = tb.Room.Apply(event)
	}
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.Log = append(tb.Log, string(entry))
}
