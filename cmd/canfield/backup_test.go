package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestExportWhileServingAndImport(t *testing.T) {
	fresh, file := filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "backup.jsonl")
	t.Chdir(t.TempDir())
	const old = "." // short enough for the server's socket
	wantCall(t, 1, "there is no canfield.db in", "export", "--data", old, file)
	s := startServe(t, anyPort, "--data", old)
	token := field(s.fetch("POST", "/api/v1/players", `{"name":"Ada"}`), "token")
	wantCall(t, 0, "Exported", "export", "--data", old, file)
	s.stop()

	wantCall(t, 1, "is not a backup", "export", "--data", old, filepath.Join(old, "canfield.db"))
	wantCall(t, 1, "not empty", "import", "--data", old, file)
	wantCall(t, 2, "give one backup file", "import", "--data", fresh)
	wantCall(t, 0, "Imported", "import", "--data", fresh, file)
	wantCall(t, 0, "Exported", "export", "--data", old, file)
	wantCall(t, 0, `{"end":"`, "export", "--data", old, "-")
	wantIn(t, startServe(t, anyPort, "--data", fresh).fetch("GET", "/api/v1/players/me", "", "Authorization", "Bearer "+token), `"name":"Ada"`)
	if files, _ := os.ReadDir(filepath.Dir(file)); len(files) != 1 {
		t.Errorf("files left behind: %v", files)
	}
}
