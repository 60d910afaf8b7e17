//go:build unix

package faulttest

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/canfield-race/canfield/hub"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// fleet is canfield processes on one store. Only anyURL is for other goroutines
// than the test's.
type fleet struct {
	t *testing.T
	// storeFlag is --data=DIR or --redis=URL.
	storeFlag string
	flags     []string
	// ways has each node's own way to a single Redis, if they are to be cut off one by one.
	ways []*testkit.Relay
	// flaw is that of nodes started from now on, "" for the real binary.
	flaw string

	nodes []*testkit.Process
	urls  []atomic.Value
	ever  []*testkit.Process
	// fronts keep each node's address for a proxy, which all clients then use.
	fronts []*testkit.Relay
	proxy  string
	redis  store.Store
}

func onFile(t *testing.T) string { return "--data=" + testkit.ShortDir(t) }

func onRedis(t *testing.T) string { return "--redis=" + testkit.StartRedis(t).URL() }

func startFleet(t *testing.T, size int, storeFlag string, flags ...string) *fleet {
	return (&fleet{t: t, storeFlag: storeFlag, flags: flags}).launch(size)
}

func (f *fleet) launch(size int) *fleet {
	f.nodes, f.urls = make([]*testkit.Process, size), make([]atomic.Value, size)
	for i := range size {
		f.start(i)
	}
	f.t.Cleanup(func() {
		if logs := f.logs(); f.t.Failed() || strings.Contains(logs, "panic") {
			f.t.Errorf("the nodes' logs end with:\n%s", logs[max(len(logs)-4000, 0):])
		}
	})
	return f
}

func (f *fleet) command(i int) *exec.Cmd {
	if f.flaw != "" {
		self, err := os.Executable()
		testkit.Must(f.t, err)
		cmd := exec.Command(self, f.storeFlag)
		cmd.Env = append(os.Environ(), flawVariable+"="+f.flaw)
		return cmd
	}
	binary, err := build()
	testkit.Must(f.t, err)
	storeFlag := f.storeFlag
	if f.ways != nil {
		storeFlag = "--redis=redis://" + f.ways[i].Addr
	}
	return exec.Command(binary, append([]string{"serve", "--addr=127.0.0.1:0", "--no-rate-limits", storeFlag}, f.flags...)...)
}

// start runs a node that has stopped, on a new port.
func (f *fleet) start(i int) {
	process, match, err := testkit.StartProcess(f.t, testkit.Welcome, f.command(i))
	testkit.Must(f.t, err)
	f.nodes[i], f.ever = process, append(f.ever, process)
	if f.urls[i].Store(match[1]); f.fronts != nil {
		f.fronts[i].PointAt(f.addr(i))
	}
}

// restart gives the exit status.
func (f *fleet) restart(i int, signal os.Signal) int {
	defer f.start(i)
	return f.nodes[i].Stop(signal)
}

func (f *fleet) site(i int) nodetest.Site {
	return nodetest.Site{T: f.t, URL: f.urls[i].Load().(string)}
}

func (f *fleet) addr(i int) string { return strings.TrimPrefix(f.site(i).URL, "http://") }

func (f *fleet) anyURL(random *rand.Rand) string {
	return cmp.Or(f.proxy, f.site(random.IntN(len(f.urls))).URL)
}

// awaitReadiness waits until every node's /readyz has a status.
func (f *fleet) awaitReadiness(status int) {
	f.t.Helper()
	for i := range f.nodes {
		f.awaitNode(i, status)
	}
}

func (f *fleet) awaitNode(i, status int) {
	f.t.Helper()
	testkit.Eventually(f.t, "/readyz is "+http.StatusText(status), func() bool { return f.site(i).Get("/readyz").Status == status })
}

// readStore opens the nodes' Redis, or a copy of their file, which is locked.
func (f *fleet) readStore() store.Store {
	dir, isFile := strings.CutPrefix(f.storeFlag, "--data=")
	if !isFile {
		if f.redis == nil {
			f.redis = storetest.Redis(f.t, strings.TrimPrefix(f.storeFlag, "--redis="))
		}
		return f.redis
	}
	var backup bytes.Buffer
	copied := f.t.TempDir()
	testkit.Must(f.t, hub.Export(f.t.Context(), hub.Config{DataDir: dir}, &backup))
	testkit.Must(f.t, hub.Import(f.t.Context(), hub.Config{DataDir: copied}, &backup))
	return storetest.File(f.t, copied)
}

func (f *fleet) logs() string {
	var all strings.Builder
	for _, process := range f.ever {
		all.WriteString(process.Output())
	}
	return all.String()
}
