package boltstore

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestCopyStaysUntilADayAfterItsMigrationHasEnded(t *testing.T) {
	dir := directoryWith(t, sampleFile(t, noChange))
	path := filepath.Join(dir, CopyName)
	testkit.Must(t, os.WriteFile(path+".part", []byte("what a kill left"), 0o600))
	staysAfter := func(age time.Duration, marks ...string) bool {
		s, err := Open(dir, slog.New(slog.DiscardHandler))
		testkit.Must(t, err)
		if age == 0 {
			testkit.Must(t, Copy(s))
		}
		testkit.Must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
		if len(marks) > 0 {
			testkit.Must(t, s.SwapMark(t.Context(), marks[0], marks[1]))
		}
		testkit.Must(t, s.Close())
		_, err = os.Stat(path)
		return err == nil
	}
	testkit.Want(t, "as the migration begins", staysAfter(0, "3", "3 (being migrated)"), true)
	testkit.Want(t, "while it is unfinished", staysAfter(48*time.Hour), true)
	testkit.Want(t, "as it ends, late", staysAfter(48*time.Hour, "3 (being migrated)", "3"), true)
	testkit.Want(t, "22 hours after", staysAfter(22*time.Hour), true)
	testkit.Want(t, "23 hours after", staysAfter(23*time.Hour), false)
	files, err := os.ReadDir(dir)
	testkit.Must(t, err)
	testkit.Want(t, "files", len(files), 1)
}

func TestCopyThatFailsLeavesAnEarlierOneWholeAndNoPart(t *testing.T) {
	path := filepath.Join(t.TempDir(), CopyName)
	testkit.Must(t, writeWhole(path, strings.NewReader("good")))
	testkit.WantError(t, writeWhole(path, io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("no room")))), "no room")
	kept, unread := os.ReadFile(path)
	files, err := os.ReadDir(filepath.Dir(path))
	testkit.Must(t, errors.Join(unread, err))
	testkit.Want(t, "the copy, and the number of files", fmt.Sprint(string(kept), len(files)), "good1")
}
