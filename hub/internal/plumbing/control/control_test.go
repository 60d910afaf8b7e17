package control

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func listen(t *testing.T, dir string, run Command) (stop func()) {
	stop, err := Listen(dir, run)
	testkit.Must(t, err)
	t.Cleanup(stop)
	return stop
}

func echo(_ context.Context, words []string, out io.Writer) error {
	_, err := fmt.Fprintf(out, "%q", words)
	return err
}

func TestCommandGetsItsWordsAndTheCallerItsOutput(t *testing.T) {
	dir, out := testkit.ShortDir(t), new(strings.Builder)
	listen(t, dir, echo)
	testkit.Must(t, Call(t.Context(), dir, []string{"ban", "Zoë Smith", ""}, out))
	testkit.Want(t, "the output", out.String(), `["ban" "Zoë Smith" ""]`)
}

func TestErrorFollowsOutputOfAnyLength(t *testing.T) {
	const message = "no player \"Zoë\"\nhere"
	for _, size := range []int{0, 1 << 20} {
		dir, out := testkit.ShortDir(t), new(strings.Builder)
		listen(t, dir, func(_ context.Context, _ []string, out io.Writer) error {
			_, err := out.Write(make([]byte, size))
			return errors.Join(err, errors.New(message))
		})
		testkit.Want(t, "the error", fmt.Sprint(Call(t.Context(), dir, nil, out)), message)
		testkit.Want(t, "the output's length", out.Len(), size)
	}
}

func TestSocketReplacesAStaleOneAndIsTheUsersAlone(t *testing.T) {
	dir := testkit.ShortDir(t)
	path := filepath.Join(dir, socketName)
	testkit.Must(t, os.WriteFile(path, nil, 0o644))
	listen(t, dir, echo)
	info, err := os.Stat(path)
	testkit.Must(t, err)
	testkit.Want(t, "the mode", info.Mode(), os.ModeSocket|0o600)
}

func TestNoServerIsToldApart(t *testing.T) {
	dir := testkit.ShortDir(t)
	testkit.Want(t, "before it listens", errors.Is(Call(t.Context(), dir, nil, io.Discard), ErrNoServer), true)
	listen(t, dir, echo)()
	testkit.Want(t, "after it stops", errors.Is(Call(t.Context(), dir, nil, io.Discard), ErrNoServer), true)
}

func TestInterruptionEndsTheCommandAndFailsTheCall(t *testing.T) {
	for _, side := range []string{"server", "caller"} {
		for _, size := range []int{0, 1 << 20} {
			dir, steps, answer := testkit.ShortDir(t), make(chan string, 2), make(chan error, 1)
			stop := listen(t, dir, func(ctx context.Context, _ []string, out io.Writer) error {
				_, _ = out.Write(make([]byte, size))
				steps <- "begun"
				<-ctx.Done()
				steps <- "ended"
				return ctx.Err()
			})
			ctx, cancel := context.WithCancel(t.Context())
			go func() { answer <- Call(ctx, dir, nil, io.Discard) }()
			testkit.Receive(t, steps)
			map[string]func(){"server": stop, "caller": cancel}[side]()
			if err := testkit.Receive(t, answer); err == nil || errors.Is(err, ErrNoServer) {
				t.Errorf("ended by the %s after %d bytes: got %v", side, size, err)
			}
			testkit.Receive(t, steps)
			cancel()
		}
	}
}
