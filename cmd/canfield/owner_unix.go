//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

// takeOwner gives a file to the owner of another, if there is one and this user may.
func takeOwner(file *os.File, like fs.FileInfo) {
	if like != nil {
		owner := like.Sys().(*syscall.Stat_t)
		_ = file.Chown(int(owner.Uid), int(owner.Gid))
	}
}
