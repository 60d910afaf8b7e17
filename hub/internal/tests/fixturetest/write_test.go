package fixturetest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/canfield-race/canfield/hub"
	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var newFixture = flag.String("write", "", "first make a fixture in this new `folder`, such as testdata/COMMIT")

// writeFixture saves a little of everything that a server stores.
func writeFixture(t *testing.T, dir string) {
	testkit.Must(t, os.Mkdir(dir, 0o755))
	w := nodetest.OnFile(t)
	known := playEverything(t, w)
	site := w.Start()
	known.Answers = known.ask(t, site, w.Store())
	site.Stop()

	var exported bytes.Buffer
	data, redis := w.Dir, testkit.StartRedis(t)
	testkit.Must(t, backup.Export(t.Context(), w.Store(), &exported))
	testkit.Must(t, hub.Import(t.Context(), hub.Config{RedisURL: redis.URL()}, bytes.NewReader(exported.Bytes())))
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
