//go:build unix && (!linux || race)

package quickconn

import (
	"errors"
	"syscall"
)

// These calls do tell the scheduler, and the race detector that a read follows a write.
const supported = true

func read(fd uintptr, into []byte) (n int, done bool) {
	n, err := syscall.Read(int(fd), into)
	return max(n, 0), !errors.Is(err, syscall.EAGAIN)
}

func write(fd uintptr, data []byte) int {
	n, _ := syscall.Write(int(fd), data)
	return max(n, 0)
}
