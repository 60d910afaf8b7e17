//go:build !windows

package boltstore

import (
	"syscall"

	bolterrors "go.etcd.io/bbolt/errors"
)

var (
	fullErrors   = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	lockedErrors = []error{bolterrors.ErrTimeout}
)
