package boltstore

import (
	bolterrors "go.etcd.io/bbolt/errors"
	"golang.org/x/sys/windows"
)

// Windows never gives the numbers that package syscall makes up for it.
var (
	fullErrors   = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED}
	lockedErrors = []error{bolterrors.ErrTimeout, windows.ERROR_SHARING_VIOLATION, windows.ERROR_LOCK_VIOLATION}
)
