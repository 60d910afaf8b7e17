//go:build unix

package faulttest

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"go.uber.org/goleak"
)

// buildDir holds the canfield binary while the tests run.
var buildDir string

func TestMain(m *testing.M) {
	if flaw := os.Getenv(flawVariable); flaw != "" {
		log.Fatal(serveWithFlaw(flaw, os.Args[len(os.Args)-1]))
	}
	// The tests mostly wait, so more run at once than there are cores.
	err := flag.Set("test.parallel", "32")
	if err == nil {
		buildDir, err = os.MkdirTemp("", "canfield-build-")
	}
	if err != nil {
		log.Fatal(err)
	}
	goleak.VerifyTestMain(m, goleak.Cleanup(func(status int) {
		os.RemoveAll(buildDir)
		os.Exit(status)
	}))
}

var build = sync.OnceValues(func() (string, error) {
	path := filepath.Join(buildDir, "canfield")
	output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "github.com/canfield-race/canfield/cmd/canfield").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
