//go:build unix

package scaletest

import (
	"fmt"
	"log/slog"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/boltstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// BenchmarkFinishedRace gives the space that a race takes, with its results,
// when both of its players win.
func BenchmarkFinishedRace(b *testing.B) {
	b.Run("file", func(b *testing.B) {
		dir := b.TempDir()
		measureRaces(b, storetest.File(b, dir), func() int64 {
			var file syscall.Stat_t
			testkit.Must(b, syscall.Stat(filepath.Join(dir, boltstore.FileName), &file))
			return file.Blocks * 512 // its length grows in leaps
		})
	})
	b.Run("redis", func(b *testing.B) {
		redis := testkit.StartRedis(b)
		measureRaces(b, storetest.Redis(b, redis.URL()), func() (used int64) {
			_, figure, _ := strings.Cut(fmt.Sprint(redis.Do("INFO", "memory")), "used_memory:")
			_, err := fmt.Sscan(figure, &used)
			testkit.Must(b, err)
			return used
		})
	})
}

func measureRaces(b *testing.B, s store.Store, used func() int64) {
	n, err := node.Start(b.Context(), node.Config{Store: s, Log: slog.Default(), Clock: clockwork.NewRealClock(), Deal: race.DealSeed, NoRateLimits: true})
	testkit.Must(b, err)
	defer n.Close()
	server := httptest.NewServer(n)
	defer server.Close()
	site := nodetest.Site{T: b, URL: server.URL}
	ada, bo := site.Player("Ada"), site.Player("Bo")
	play := func() {
		for _, c := range nodetest.Race(racetest.WinOption, ada, bo) {
			c.Play(racetest.WinLine...)
			c.Sync().Drop()
		}
	}
	play()
	before := used()
	for b.Loop() {
		play()
	}
	b.ReportMetric(float64(used()-before)/float64(b.N), "bytes/race")
	b.ReportMetric(float64(2*len(racetest.WinLine)), "moves/race")
}
