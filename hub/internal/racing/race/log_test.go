package race_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/migration"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// fold reads a log as a node does.
func fold(log []string, each func(entry string, r *race.Room)) error {
	r := race.New(race.DealSeed)
	for _, entry := range log {
		event, err := race.Decode([]byte(entry))
		if err == nil {
			_, err = r.Apply(event)
		}
		if err != nil {
			return err
		}
		each(entry, r)
	}
	return nil
}

func details(r *race.Room) string {
	text, kept := new(strings.Builder), r.Awaited
	if r.Group.Party != "" { // which keeps no seats
		kept = nil
	}
	fmt.Fprintf(text, "%s; times %d %d %d; places %v; wins %v; awaited %v; rematch %q",
		outline(r), r.StartsAt, r.EndsAt, r.OverAt, places(r), winsOf(r), kept, r.Rematch)
	for _, s := range r.Seats {
		fmt.Fprintf(text, "; seat %d: ready %t, connected %t, rematch %t, n %d, peak %v, ms %d, score %d",
			s.Number, s.Ready, s.Connected(), s.Rematch, s.N(), s.Peak(), s.EndedMilli, s.Score())
	}
	return text.String()
}

// migrated is a log as the start of a node leaves it.
func migrated(t *testing.T, log []string) []string {
	s := storetest.File(t, t.TempDir())
	var entries [][]byte
	for _, entry := range log {
		entries = append(entries, []byte(entry))
	}
	testkit.Must(t, s.PutLog(t.Context(), "room/A", entries))
	testkit.Must(t, migration.Imported(t.Context(), s, slog.New(slog.DiscardHandler)))
	read := partstest.Got(s.Read(t.Context(), "room/A", store.Head{}))(t)
	return append([]string{string(read[0].Data)}, log[1:]...)
}

// reading is a log with the room after each entry that is not just a move.
func reading(t *testing.T, log []string) string {
	var text strings.Builder
	testkit.Must(t, fold(migrated(t, log), func(_ string, r *race.Room) {
		entry := log[0]
		log = log[1:]
		fmt.Fprintln(&text, entry)
		if entry[0] == '{' || r.Phase.Over() {
			fmt.Fprintf(&text, "\t%s\n", details(r))
		}
	}))
	return text.String()
}

// The golden logs are what some version wrote, and how it read that. Never change one.
func TestEveryGoldenLogReadsAsItDid(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.log")
	testkit.Must(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		testkit.Must(t, err)
		log := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(text)), "\n"), func(line string) bool { return line[0] == '\t' })
		testkit.Golden(t, filepath.Base(path), reading(t, log))
	}
}

// When a script comes to write another log, give it a new name, and leave the old file.
func TestGoldenLogs(t *testing.T) {
	for name, c := range map[string]struct {
		setup  race.Setup
		script string
	}{
		"seating-3": {four, `bo join, bo arrive, cy join, wait 3m, bo remove 2, di join, di leave, ada ready, ada unready, bo bot,
			ed join, ada ready, bo start, wait 3s, bo play d, wait 2500ms, ada stop, bo stop, bo skip`},
		"host-3": {four, `ada arrive, bo join, bo arrive, cy join, ada remove cy, ada restore cy, ada set goal 5, ada give bo 2/1, bo ready, wait 1m, bo start,
			wait 3s, bo hint, bo call, cy queue, wait 30s, cy rematch BBBBBBBBBB`},
		"widened-3": {rematch, "bo join, cy widen, cy join"},
		"round-3":   {round(2), "ada sit, ada leave, bo join, cy join, bo ready, cy ready, wait 3s, bo line 30, wait 1m"},
		"race-3": {pair, racing + `bo line 30, wait 40s, ada stop, bo depart, wait 3m,
			ada rematch BBBBBBBBBB, bo rematch BBBBBBBBBB, bo rematch CCCCCCCCCC`},
		"rematch-3":   {rematch, "wait 1m, cy join, cy arrive, ada arrive, cy ready, ada ready, wait 4s, ada line 30, wait 15m"},
		"quick-3":     {quick, "ada arrive, ada depart, wait 20s"},
		"practice-3":  {practice, "ada ready, wait 1s, ada play d u r3, wait 720h"},
		"paused-3":    {timedPractice, "ada ready, wait 1s, ada hide, wait 1m, ada pause, wait 1h, ada resume, wait 2s, ada play d, ada pause, wait 1h, ada play d, wait 1m"},
		"daily-3":     {daily, "ada ready, wait 5s, ada line 30, close"},
		"unstarted-3": {daily, "ada leave, wait 1h"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Golden(t, name+".log", reading(t, racetest.New(t, c.setup, c.script).Log))
		})
	}
}

func TestLogThatDoesNotFoldIsAnError(t *testing.T) {
	waiting, begun := racetest.New(t, pair, "").Log, racetest.New(t, pair, racing).Log
	created := waiting[0]
	for text, log := range map[string][]string{
		"cannot come here":              {created, created},
		`"readied" event cannot`:        {`{"type":"readied"}`},
		`"paused" event while`:          append(slices.Clone(begun), `{"type":"paused","reason":"chose"}`),
		"has rules 2: it needs a newer": {strings.Replace(created, `"rules":1`, `"rules":2`, 1)},
		`"created" event while`:         {strings.Replace(created, `"double"`, `"spider"`, 1)},
		`"moved" event while wait`:      {created, "1 0 d"},
		`"joined" event while wait`:     {created, `{"type":"joined","seat":2,"entrant":{"player":"bo","kind":"human"}}`},
		`"danced" event while`:          {created, `{"type":"danced"}`},
		"unreadable event":              {created, "1 x d"},
		"goes on a black A":             append(begun, "1 0 12"),
	} {
		testkit.WantError(t, fold(log, func(string, *race.Room) {}), text)
	}
}

func TestMoveKeepsASeatOfAnyNumber(t *testing.T) {
	for seat, want := range map[int]string{0: "5 0 d", 9: "5 9 d", 10: "5 10 d", 49: "5 49 d"} {
		event, err := race.Decode([]byte("5 0 d"))
		testkit.Must(t, err)
		event.Seat = seat
		entry, err := event.Encode()
		testkit.Must(t, err)
		testkit.Want(t, "the entry", string(entry), want)
		read, err := race.Decode(entry)
		testkit.Must(t, err)
		testkit.Want(t, "the event, read back", *read, *event)
	}
}
