package fixturetest

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub"
	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A fixture's files. The first three hold the same, and are gzipped.
const (
	boltFile   = "canfield.db"
	redisFile  = "dump.rdb"
	backupFile = "backup.jsonl"
	factsFile  = "facts.json"
)

// facts is what the version that wrote a fixture said of it.
type facts struct {
	At               time.Time
	Ada, Banned      http.Header
	Chat, Unfinished string // room codes
	Paths            []string
	Answers          map[string]any
}

// ask gathers the answers to Paths, every room with its record, and every
// player's results.
func (f facts) ask(t *testing.T, site *nodetest.Node, s store.Store) map[string]any {
	ada, answers := site.Site, map[string]any{}
	ada.Header = f.Ada
	get := func(path string) {
		var body any
		ada.Get(path).Want(http.StatusOK).Into(&body)
		answers[path] = body
	}
	for _, path := range f.Paths {
		get(path)
	}
	names, err := s.Names(t.Context())
	testkit.Must(t, err)
	for _, log := range names.Logs {
		if !strings.HasPrefix(log, "room/") {
			continue
		}
		path := "/api/v1/rooms/" + strings.TrimPrefix(log, "room/")
		if get(path); ada.Get(path+"/record").Status == http.StatusOK {
			answers[path+"/record"] = ada.Get(path + "/record").Body
		}
	}
	for _, set := range names.Sets {
		if player, ok := strings.CutPrefix(set, "games/"); ok {
			var games any
			stored, err := site.Parts.History.Reader(player).Next(t.Context())
			text, unencoded := json.Marshal(stored)
			testkit.Must(t, errors.Join(err, unencoded, json.Unmarshal(text, &games)))
			answers[set] = games
		}
	}
	return answers
}

// wantAllOf lets a later version add fields, and nothing else.
func wantAllOf(t *testing.T, path string, got, want any) {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if key != "connected" && key != "watching" { // of the moment, and not stored
				wantAllOf(t, path+" "+key, got[key], want[key])
			}
		}
	case []any:
		got, _ := got.([]any)
		wantAllOf(t, path+" length", len(got), len(want))
		for i := range min(len(got), len(want)) {
			wantAllOf(t, fmt.Sprint(path, " ", i), got[i], want[i])
		}
	default:
		if got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

// packAll packs the rooms that still run too.
func packAll(t *testing.T, s store.Store) {
	names, err := s.Names(t.Context())
	testkit.Must(t, err)
	for _, log := range names.Logs {
		testkit.Eventually(t, "the log is packed", func() bool { return s.PackLog(t.Context(), log) == nil })
	}
}

func gunzip(t *testing.T, fixture, name, dir string) string {
	packed, err := os.Open(filepath.Join(fixture, name+".gz"))
	testkit.Must(t, err)
	defer packed.Close()
	unpacker, err := gzip.NewReader(packed)
	testkit.Must(t, err)
	plain, err := io.ReadAll(unpacker)
	testkit.Must(t, errors.Join(err, os.WriteFile(filepath.Join(dir, name), plain, 0o600)))
	return dir
}

// stoppedStore tells the time at which its fixture was made.
type stoppedStore struct {
	store.Store
	at time.Time
}

func (s stoppedStore) Now(context.Context) (time.Time, error) { return s.at, nil }

var openers = map[string]func(t *testing.T, fixture string) store.Store{
	"file": func(t *testing.T, fixture string) store.Store {
		return storetest.File(t, gunzip(t, fixture, boltFile, t.TempDir()))
	},
	"redis": func(t *testing.T, fixture string) store.Store {
		return storetest.Redis(t, testkit.Setup{}.StartRedis(t, `dir "`+gunzip(t, fixture, redisFile, t.TempDir())+`"`, "appendonly no").URL())
	},
	"backup": func(t *testing.T, fixture string) store.Store {
		dir := t.TempDir()
		packed, err := os.Open(filepath.Join(fixture, backupFile+".gz"))
		testkit.Must(t, err)
		defer packed.Close()
		testkit.Must(t, hub.Import(t.Context(), hub.Config{DataDir: dir}, packed))
		return storetest.File(t, dir)
	},
}

// The figures are those on the page of e9ff06b, for the same file.
func TestFirstReleasesTotalsAreIntact(t *testing.T) {
	var known facts
	text, err := os.ReadFile(filepath.Join("testdata/format1", factsFile))
	testkit.Must(t, errors.Join(err, json.Unmarshal(text, &known)))
	w := nodetest.OnFile(t)
	ada := w.Start(func(c *node.Config) { c.Store = stoppedStore{openers["file"](t, "testdata/format1"), known.At} }).Site
	ada.Header = known.Ada
	page := strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(ada.Get("/me").Body+ada.Get("/daily").Body, " ")), " ")
	for _, figures := range []string{
		"Daily streak: 1 day", "Games 3 Wins 1 First places 1 Best time – Win streak 0 Longest 1", "Games 1 Wins 0 First places 0 Best time – Win streak 0 Longest 0",
		"1st of 2 in a race · 25 Dec 2026 104 1:30 262 2468", "Daily challenge · 25 Dec 2026", "Your streak: 1 day", "1st of 1",
	} {
		if !strings.Contains(page, figures) {
			t.Errorf("no %q in %s", figures, page)
		}
	}
}

func TestFixturesOpenWhole(t *testing.T) {
	if *newFixture != "" {
		writeFixture(t, *newFixture)
	}
	for format := 1; format <= store.Format; format++ {
		fixture := fmt.Sprint("testdata/format", format)
		var known facts
		text, err := os.ReadFile(filepath.Join(fixture, factsFile))
		testkit.Must(t, errors.Join(err, json.Unmarshal(text, &known)))
		for name, open := range openers {
			t.Run(fmt.Sprint(format, "/", name), func(t *testing.T) {
				s := stoppedStore{open(t, fixture), known.At}
				site := nodetest.OnFile(t).Start(func(c *node.Config) { c.Store = s })
				wantAllOf(t, "", known.ask(t, site, s), known.Answers)
				packAll(t, s)
				site = nodetest.OnFile(t).Start(func(c *node.Config) { c.Store = s })
				wantAllOf(t, "packed", known.ask(t, site, s), known.Answers)

				ada, banned := site.Site, site.Site
				ada.Header, banned.Header = known.Ada, known.Banned
				banned.Post("/api/v1/rooms", "").Refused(http.StatusForbidden, "forbidden", "banned")
				wantAllOf(t, "chat", ada.Open(known.Chat).Await("chat").Text, "well played")
				game := ada.Open(known.Unfinished)
				game.Play(racetest.WinLine[game.Own().N:]...)
				wantAllOf(t, "the unfinished game", game.Phase("finished").Seats[0].Status, "won")
			})
		}
	}
}
