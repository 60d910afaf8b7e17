package scaletest

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

var downloadedGames = flag.Int("games", 600, "how many games TestDownloadHoldsLittleInMemory downloads")

// veteran is a player who has won a game, which is then stored so many times in all.
func veteran(t *testing.T, w *nodetest.World, site *nodetest.Node, games int) nodetest.Site {
	ada, s := site.Player("Ada"), w.Store()
	c := nodetest.Race(racetest.WinOption, ada)[0]
	c.Win()
	c.Sync()
	log := partstest.Got(s.Read(t.Context(), "room/"+c.Code, store.Head{}))(t)
	result := partstest.Got(site.Parts.History.List(ada.ID).Range(t.Context(), 0, 1))(t)[0]
	var copying errgroup.Group
	copying.SetLimit(100)
	for i := range games - 1 {
		copying.Go(func() error {
			code, entries := roomcode.New(), make([][]byte, len(log))
			for i, entry := range log {
				entries[i] = bytes.ReplaceAll(entry.Data, []byte(c.Code), []byte(code))
			}
			member := store.Member{Name: string(bytes.ReplaceAll([]byte(result.Name), []byte(c.Code), []byte(code))), Score: result.Score + int64(i/3)}
			return errors.Join(s.PutLog(t.Context(), "room/"+code, entries), s.Add(t.Context(), "games/"+ada.ID, member))
		})
	}
	testkit.Must(t, copying.Wait())
	return ada
}

// watchedAnswer drops a body, and notes the live heap as it goes by.
type watchedAnswer struct {
	*httptest.ResponseRecorder
	bytes, nextLook, most int
}

func (a *watchedAnswer) WriteString(text string) (int, error) { return a.Write([]byte(text)) }

func (a *watchedAnswer) Write(text []byte) (int, error) {
	if a.bytes += len(text); a.bytes >= a.nextLook {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		a.most, a.nextLook = max(a.most, int(stats.HeapAlloc)), a.bytes+200<<10
	}
	return len(text), nil
}

func TestDownloadHoldsLittleInMemory(t *testing.T) {
	w := nodetest.OnFile(t)
	site := w.Start()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/v1/players/me/export", nil)
	request.Header = veteran(t, w, site, *downloadedGames).Header
	before, answer := liveHeap(w), &watchedAnswer{ResponseRecorder: httptest.NewRecorder()}
	site.ServeHTTP(answer, request)
	t.Logf("%d games are %d KiB, and took at most %d KiB of live heap", *downloadedGames, answer.bytes>>10, (answer.most-before)>>10)
	testkit.Want(t, "each has its record", answer.bytes > *downloadedGames*len(racetest.WinLine)*3, true)
	testkit.Want(t, "it took under 1 MiB", answer.most-before < 1<<20, true)
	testkit.Want(t, "rooms in memory", site.Rooms.Held(), 1)
}

// interrupted does something when an answer begins.
type interrupted struct {
	http.ResponseWriter
	by func()
}

func (w interrupted) Write(text []byte) (int, error) {
	w.by()
	return w.ResponseWriter.Write(text)
}

func TestDownloadIsWholeOrFails(t *testing.T) {
	const games = 520 // more than a batch
	w := nodetest.OnFile(t)
	faulty := partstest.Faulty(t, w.Store(), w.Clock)
	site := w.Start(func(c *node.Config) { c.Store = faulty })
	ada := veteran(t, w, site, games)
	var whole struct {
		Games   []model.Game
		Records []struct{ Code, Record string }
	}
	ada.Get("/me/export").Want(http.StatusOK).Into(&whole)
	codes := map[string]bool{}
	for i, record := range whole.Records {
		codes[record.Code] = true
		testkit.Want(t, "a game has its record", record.Code == whole.Games[i].Code && record.Record != "", true)
	}
	testkit.Want(t, "games, records and rooms", fmt.Sprint(len(whole.Games), len(whole.Records), len(codes)), fmt.Sprint(games, games, games))

	breaksOff := func(cause string, happen func()) {
		happen = sync.OnceFunc(happen)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { site.ServeHTTP(interrupted{w, happen}, r) }))
		defer server.Close()
		request := partstest.Got(http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/me/export", nil))(t)
		request.Header = ada.Header
		response, err := server.Client().Do(request)
		var body []byte
		if err == nil {
			defer response.Body.Close()
			body, err = io.ReadAll(response.Body)
		}
		testkit.Want(t, "the download looks whole after "+cause, err == nil || json.Valid(body), false)
	}
	outage := make(chan partstest.Fault, 1)
	breaksOff("an outage", func() { outage <- faulty.Fail("room/" + whole.Games[games-1].Code) })
	testkit.Receive(t, outage).End()
	breaksOff("erasure", func() { _ = site.Parts.Accounts.Erase(t.Context(), ada.ID) })
}
