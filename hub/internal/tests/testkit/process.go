package testkit

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Process is a program that a test has started. It is killed when the test ends.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	frozen atomic.Bool

	mu     sync.Mutex
	output strings.Builder
}

// StartProcess runs a program and waits until it prints a line that matches
// ready, which it returns. It fails if the program exits first.
func StartProcess(t testing.TB, ready *regexp.Regexp, cmd *exec.Cmd) (*Process, []string, error) {
	t.Helper()
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	t.Cleanup(func() { p.Stop(os.Kill) })
	matched := make(chan []string, 1)
	go func() {
		defer close(p.exited)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			p.mu.Lock()
			p.output.WriteString(lines.Text() + "\n")
			p.mu.Unlock()
			if match := ready.FindStringSubmatch(lines.Text()); match != nil {
				select {
				case matched <- match:
				default:
				}
			}
		}
		_ = cmd.Wait() // Stop reports the status
	}()
	select {
	case match := <-matched:
		return p, match, nil
	case <-p.exited:
	case <-time.After(Patience):
	}
	return nil, nil, fmt.Errorf("%s did not get ready:\n%s", cmd.Path, p.Output())
}

// Signal sends a signal, and after SIGSTOP waits until the process has stopped.
// A process that has exited ignores it.
func (p *Process) Signal(signal os.Signal) {
	if p.cmd.Process.Signal(signal) == nil {
		p.awaitEffect(signal)
	}
}

// Stop sends a signal, waits for the exit and gives its status.
func (p *Process) Stop(signal os.Signal) int {
	p.Signal(signal)
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Output is all that the process has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Welcome matches what canfield serve prints once it listens, and its address.
var Welcome = regexp.MustCompile(`Canfield Race is at (\S+)`)

// BuildCanfield builds the real program in a folder, and gives its path.
func BuildCanfield(dir string) (string, error) {
	path := filepath.Join(dir, "canfield")
	output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "github.com/canfield-race/canfield/cmd/canfield").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
}
