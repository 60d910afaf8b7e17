package quickconn

import (
	"syscall"
	"unsafe"
)

const supported = true

// raceDetector is set in its builds. It learns that a read follows a write only from package
// syscall's Read and Write, so those are called too, with no bytes.
var raceDetector bool

// read is not done if there is nothing to read yet.
func read(fd uintptr, into []byte) (n int, done bool) {
	n, errno := transfer(syscall.SYS_READ, fd, into)
	if raceDetector {
		_, _ = syscall.Read(int(fd), nil)
	}
	return n, errno != syscall.EAGAIN
}

func write(fd uintptr, data []byte) int {
	if raceDetector {
		_, _ = syscall.Write(int(fd), nil)
	}
	n, _ := transfer(syscall.SYS_WRITE, fd, data)
	return n
}

// transfer relies on the runtime keeping its sockets non-blocking.
func transfer(call, fd uintptr, data []byte) (int, syscall.Errno) {
	n, _, errno := syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	return max(int(n), 0), errno
}
