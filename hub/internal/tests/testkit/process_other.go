//go:build !unix

package testkit

import "os"

// awaitEffect has nothing to wait for where there is no SIGSTOP.
func (p *Process) awaitEffect(os.Signal) {}
