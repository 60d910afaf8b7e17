//go:build unix

package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func rights(t *testing.T, path string) string {
	info, err := os.Stat(path)
	testkit.Must(t, err)
	owner := info.Sys().(*syscall.Stat_t)
	return fmt.Sprintf("%d:%d %o", owner.Uid, owner.Gid, info.Mode().Perm())
}

func create(t *testing.T, path string) {
	file, err := OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	testkit.Must(t, err)
	testkit.Must(t, file.Close())
}

// What any other user makes is as without this package.
func TestWhatRootMakesGoesToWhoeverHasItsDirectory(t *testing.T) {
	for name, c := range map[string]struct {
		uid, gid int
		mode     os.FileMode
		want     string
	}{
		"a user's":     {901, 902, 0o755, "901:902 700 901:902 600"},
		"a group's":    {0, 902, 0o770, "0:902 770 0:902 660"},
		"root's own":   {0, 902, 0o750, ""},
		"open for all": {0, 902, 0o777, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if os.Geteuid() == 0 {
				testkit.Must(t, errors.Join(os.Chown(".", c.uid, c.gid), os.Chmod(".", c.mode)))
			}
			testkit.Must(t, errors.Join(os.Mkdir("plain", 0o700), os.WriteFile("earlier", nil, 0o600)))
			earlier := rights(t, "earlier")
			if os.Geteuid() != 0 || c.want == "" {
				c.want = rights(t, "plain") + " " + earlier
			}
			dir := filepath.Join("new", "data")
			testkit.Must(t, errors.Join(Make(dir), Make(dir)))
			create(t, filepath.Join(dir, "file"))
			create(t, "earlier")
			testkit.Want(t, "the directory and its file", rights(t, dir)+" "+rights(t, filepath.Join(dir, "file")), c.want)
			testkit.Want(t, "a file that was there", rights(t, "earlier"), earlier)
			testkit.WantError(t, Make("earlier"), "not a directory")
		})
	}
}
