// Package testkit starts the real programs that tests run against, and waits
// for what they do.
package testkit

import (
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Patience is how long a test waits for an event before it fails. It measures
// nothing: it only turns a hang into a message.
const Patience = 60 * time.Second

// Receive waits for the next value on a channel.
func Receive[T any](t testing.TB, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(Patience):
		t.Fatalf("no %T arrived", value)
	}
	return value
}

// Eventually waits for a condition that no event announces.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	retry, giveUp := time.Tick(5*time.Millisecond), time.After(Patience)
	for !holds() {
		select {
		case <-retry:
		case <-giveUp:
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// LeftOut begins the reason for which OnlyInAll skips.
const LeftOut = "only in .ci/test --all: "

// OnlyInAll skips a slow or exotic test, except under .ci/test --all. The plain
// command lists what it left out by kind, so tests share a few: "long fault runs".
func OnlyInAll(t testing.TB, kind string) {
	t.Helper()
	if os.Getenv("CANFIELD_TEST_ALL") == "" {
		t.Skip(LeftOut + kind)
	}
}

// Program gives the path of the first of these programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Lacks(t, names[0])
	return ""
}

// Lacks skips a test for want of a program, which .ci/test counts as a failure.
func Lacks(t testing.TB, program string) {
	t.Helper()
	t.Skipf("%s is not installed: .ci/test fetches it", program)
}

// FreeAddr is a loopback address on which nothing listens just now.
func FreeAddr(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantError fails the test unless there is an error that holds a text.
func WantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one with %q", err, text)
	}
}

// ShortDir is t.TempDir without the test's name, so that a Unix socket's path fits.
func ShortDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "canfield")
	Must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

// Want fails the test unless a value is the one wanted.
func Want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
