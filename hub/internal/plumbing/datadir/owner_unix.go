//go:build unix

package datadir

import (
	"os"
	"path/filepath"
	"syscall"
)

// ownerFor is who is to own what root makes at a path. Where root's own directory lets a group write,
// as a container's volume may, the service is in that group.
func ownerFor(path string) (uid, gid int, ok bool) {
	info, err := os.Stat(filepath.Dir(path))
	if err != nil || os.Geteuid() != 0 {
		return 0, 0, false
	}
	dir := info.Sys().(*syscall.Stat_t)
	return int(dir.Uid), int(dir.Gid), dir.Uid != 0 || (dir.Gid != 0 && info.Mode()&0o022 == 0o020)
}

// HandOver is for a file that has just been made. It leaves that as it is on a file system that has no owners.
func HandOver(made *os.File, mode os.FileMode) {
	if uid, gid, ok := ownerFor(made.Name()); ok && made.Chown(uid, gid) == nil && uid == 0 {
		_ = made.Chmod(mode | mode>>3)
	}
}

func handOverDirectory(path string) {
	if made, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0); err == nil {
		defer made.Close()
		HandOver(made, 0o700)
	}
}

// HandOverSocket is for a socket that has just been made.
func HandOverSocket(path string) {
	if uid, gid, ok := ownerFor(path); ok {
		_ = os.Lchown(path, uid, gid)
	}
}
