package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Golden compares a text with the file testdata/NAME, and gives that file. With
// CANFIELD_TEST_WRITE set it first writes a file that is missing.
func Golden(t testing.TB, name, got string) string {
	t.Helper()
	path := filepath.Join("testdata", name)
	if _, err := os.Stat(path); err != nil && os.Getenv("CANFIELD_TEST_WRITE") != "" {
		Must(t, os.MkdirAll("testdata", 0o755))
		Must(t, os.WriteFile(path, []byte(got), 0o644))
	}
	file, err := os.ReadFile(path)
	Must(t, err)
	gotLines, wantLines := strings.Split(got+"\n(the end)", "\n"), strings.Split(string(file)+"\n(the end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s, line %d:\n got %s\nwant %s", path, i+1, gotLines[i], wantLines[i])
		}
	}
	return string(file)
}
