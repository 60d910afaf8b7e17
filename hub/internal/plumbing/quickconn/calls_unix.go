//go:build unix && !linux

package quickconn

import (
	"errors"
	"syscall"
)

// These calls do tell the scheduler: only Linux promises that a raw call keeps working.
const supported = true

func read(fd uintptr, into []byte) (n int, done bool) {
	n, err := syscall.Read(int(fd), into)
	return max(n, 0), !errors.Is(err, syscall.EAGAIN)
}

func write(fd uintptr, data []byte) int {
	n, _ := syscall.Write(int(fd), data)
	return max(n, 0)
}
