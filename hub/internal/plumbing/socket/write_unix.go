//go:build unix

package socket

import "syscall"

// writeWithoutBlocking relies on the runtime keeping its sockets non-blocking.
func writeWithoutBlocking(fd uintptr, data []byte) int {
	n, _ := syscall.Write(int(fd), data)
	return max(n, 0)
}
