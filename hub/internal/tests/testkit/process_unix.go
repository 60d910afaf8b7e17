//go:build unix

package testkit

import (
	"errors"
	"os"
	"syscall"
)

// awaitEffect waits out a SIGSTOP, after which threads run on until each has been reached.
// A parent is told of a stop once, so a process that is frozen already is not waited for.
func (p *Process) awaitEffect(signal os.Signal) {
	switch {
	case signal == syscall.SIGCONT:
		p.frozen.Store(false)
	case signal == syscall.SIGSTOP && !p.frozen.Swap(true):
		for err := error(syscall.EINTR); errors.Is(err, syscall.EINTR); {
			_, err = syscall.Wait4(p.cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
		}
	}
}
