package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(thenQuit{m}) }

// thenQuit ends the browser after the tests, and before the search for leaks.
type thenQuit struct{ *testing.M }

func (m thenQuit) Run() int {
	defer func() { quit() }()
	return m.M.Run()
}

var quit = func() {}

// findChromium prefers the one that .ci/test may have put on the PATH.
func findChromium() (path string, found bool) {
	if path, err := exec.LookPath("chromium"); err == nil {
		return path, true
	}
	return launcher.LookPath()
}

var startChromium = sync.OnceValues(func() (*rod.Browser, error) {
	path, _ := findChromium()
	start := launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("mute-audio")
	control, err := start.Launch()
	if err != nil {
		return nil, fmt.Errorf("%s did not start. If it lacks a sandbox here, install the system's own Chromium or Chrome and delete this one: %w", path, err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	browser := rod.New().Context(ctx).ControlURL(control).NoDefaultDevice()
	err = browser.Connect()
	quit = func() {
		if err != nil || browser.Close() != nil {
			start.Kill()
		}
		start.Cleanup()
		cancel()
	}
	return browser, err
})

// chromium gives the browser that all tests share. Each user has a profile of their own in it.
func chromium(t *testing.T) *rod.Browser {
	t.Helper()
	if _, found := findChromium(); !found {
		testkit.Lacks(t, "chromium")
	}
	browser, err := startChromium()
	testkit.Must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	return browser.Context(ctx)
}
