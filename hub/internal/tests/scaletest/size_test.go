package scaletest

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

var sizedRaces = flag.Int("races", 6, "how many races TestFinishedRaceIsSmall takes the mean of")

// playRated has two new players each win, at a person's uneven pace, and leaves the race packed.
func playRated(t *testing.T, w *nodetest.World, site *nodetest.Node) {
	players := nodetest.Race(`"timeLimit":3600,"watch":"fair"`, site.Player("Ada Lovelace"), site.Player("Bo Diddley"))
	for left := [2]int{}; left != [2]int{len(racetest.WinLine), len(racetest.WinLine)}; {
		if i := rand.N(2); left[i] < len(racetest.WinLine) {
			w.Clock.Advance(rand.N(2500 * time.Millisecond))
			players[i].Play(racetest.WinLine[left[i]])
			left[i]++
		}
	}
	for _, c := range players {
		testkit.Want(t, "rated", c.Phase("finished").Rated, true)
		c.Drop()
	}
	s := w.Store()
	w.PassUntil(5*time.Second, "the race is packed", func() bool { return len(partstest.Got(s.Range(t.Context(), "packing", 0, 1))(t)) == 0 })
	w.PassUntil(time.Minute, "the race has been recounted", func() bool {
		return w.Redis == nil || len(w.Redis.Do("KEYS", "*recount*").([]any)) == 0
	})
	site.Get("/api/v1/rooms/" + players[0].Code + "/record").Want(http.StatusOK)
}

// The race is rated and its players are new, so each brings a name, a result, a rating and a rivalry.
func TestFinishedRaceIsSmall(t *testing.T) {
	nodetest.OnEachStore(t, func(t *testing.T, w *nodetest.World) {
		used, limit := func() int { return pagesInUse(t, w.Dir) }, 10_000
		if w.Redis != nil {
			used, limit = func() int { return keysMemory(w.Redis) }, 6000
		}
		site := w.Start(func(c *node.Config) {
			c.Deal = func(v rules.Variant, _ string) rules.Position { return race.DealSeed(v, racetest.WinSeed) }
		})
		playRated(t, w, site)
		before := used()
		for range *sizedRaces {
			playRated(t, w, site)
		}
		each := (used() - before) / *sizedRaces
		if t.Logf("%d bytes a race", each); each > limit {
			t.Errorf("that is more than %d", limit)
		}
	})
}

func keysMemory(redis *testkit.Redis) (bytes int) {
	for _, key := range redis.Do("KEYS", "*").([]any) {
		bytes += int(redis.Do("MEMORY", "USAGE", key, "SAMPLES", 0).(int64))
	}
	return bytes
}

// pagesInUse gives their bytes, from a copy since the file is locked. It reuses the others.
func pagesInUse(t *testing.T, dir string) (bytes int) {
	copied := t.TempDir()
	testkit.Must(t, os.CopyFS(copied, os.DirFS(dir)))
	db := partstest.Got(bolt.Open(filepath.Join(copied, boltstore.FileName), 0o600, nil))(t)
	defer db.Close()
	testkit.Must(t, db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(_ []byte, bucket *bolt.Bucket) error {
			bytes += bucket.Stats().LeafAlloc + bucket.Stats().BranchAlloc
			return nil
		})
	}))
	return bytes
}
