package fixturetest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub"
	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var newFixture = flag.String("write", "", "first make a fixture in this new `folder`, such as testdata/format2")

// writeFixture saves a little of everything that a server stores.
func writeFixture(t *testing.T, dir string) {
	testkit.Must(t, os.Mkdir(dir, 0o755))
	w := nodetest.OnFile(t)
	site := w.Start()
	known := playEverything(t, w, site)
	site.Stop()

	var exported bytes.Buffer
	data, redis := t.TempDir(), testkit.StartRedis(t)
	testkit.Must(t, backup.Export(t.Context(), w.Store(), &exported))
	for _, config := range []hub.Config{{DataDir: data}, {RedisURL: redis.URL()}} {
		testkit.Must(t, hub.Import(t.Context(), config, bytes.NewReader(exported.Bytes())))
	}
	redis.Do("SAVE")
	testkit.Must(t, os.WriteFile(filepath.Join(data, backupFile), exported.Bytes(), 0o600))
	for _, path := range []string{filepath.Join(data, backupFile), filepath.Join(data, boltFile), filepath.Join(redis.Dir, redisFile)} {
		plain, err := os.ReadFile(path)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, unpacked := packer.Write(plain)
		testkit.Must(t, errors.Join(err, unpacked, packer.Close()))
		testkit.Must(t, os.WriteFile(filepath.Join(dir, filepath.Base(path)+".gz"), packed.Bytes(), 0o644))
	}
	text, err := json.Marshal(known)
	testkit.Must(t, errors.Join(err, os.WriteFile(filepath.Join(dir, factsFile), append(text, '\n'), 0o644)))
}

func playEverything(t *testing.T, w *nodetest.World, site *nodetest.Node) facts {
	ada, bo, banned := site.Player("Ada"), site.Player("Bö 波"), site.Player("Cy")
	_, err := site.Parts.Accounts.SetBanned(t.Context(), banned.ID, true)
	testkit.Must(t, err)
	enter := func(path string, status int) *nodetest.Client {
		var room protocol.Room
		ada.Post(path, "").Want(status).Into(&room)
		return ada.Open(room.Code)
	}
	playBriefly := func(c *nodetest.Client) {
		c.Send("ready").Sync()
		w.Clock.Advance(time.Duration(c.Room.Options.Countdown) * time.Second)
		c.Send(`{"type":"move","n":1,"move":"d"}`).Sync()
		w.Clock.Advance(10 * time.Second)
		c.Send("stop").Send("skip").Phase("finished")
	}

	race := nodetest.Race(racetest.WinOption, ada, bo)
	race[1].Play("d", "d", "u")
	w.Clock.Advance(90 * time.Second)
	race[0].Play(racetest.WinLine...)
	race[1].Send("stop").Send("rematch").Send(`{"type":"chat","text":"well played"}`).Await("chat")

	withBot := ada.Open(ada.NewRoom(`{"variant":"canfield"}`))
	playBriefly(withBot.Send(`{"type":"addBot","level":"weak"}`))
	playBriefly(enter("/api/v1/rooms/"+race[0].Code+"/ghost/1", http.StatusCreated))
	daily := enter("/api/v1/daily/double", http.StatusOK)
	playBriefly(daily)
	bo.NewRoom(`{"listed":true,"seats":3}`)
	bo.Open(bo.NewRoom(`{}`)).Send("leave").Phase("cancelled")
	party := ada.NewParty(`{"name":"Friday","options":{"seed":"vec-0"}}`)
	bo.Post("/api/v1/parties/"+party.Code+"/members", "").Want(http.StatusOK)
	unfinished := nodetest.Race(racetest.WinOption, ada)[0]
	unfinished.Play(racetest.WinLine[:30]...)

	known := facts{
		At: w.Clock.Now(), Ada: ada.Header, Banned: banned.Header, Chat: race[0].Code, Unfinished: unfinished.Code,
		Paths: []string{"/api/v1/players/me", "/api/v1/rooms", "/api/v1/daily/double/" + daily.Room.Day, "/api/v1/rooms/" + race[0].Code + "/review/1",
			"/api/v1/parties/" + party.Code},
	}
	for _, c := range append(race, withBot, daily, unfinished) {
		c.Sync()
	}
	known.Answers = known.ask(t, site, w.Store())
	return known
}
