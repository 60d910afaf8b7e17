package static

import (
	"encoding/json"
	"fmt"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"testing"
)

func get(t *testing.T, url, mediaType string) *httptest.ResponseRecorder {
	t.Helper()
	answer := httptest.NewRecorder()
	Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, url, nil))
	if got := answer.Header().Get("Content-Type"); answer.Code != http.StatusOK || got != mediaType {
		t.Fatalf("%s: status %d and type %q, want %q", url, answer.Code, got, mediaType)
	}
	return answer
}

func TestManifestHasIconsOfTheSizesThatItSays(t *testing.T) {
	var manifest struct {
		Icons []struct{ Src, Sizes, Type string }
	}
	url := URL("manifest.json")
	if err := json.NewDecoder(get(t, url, "application/manifest+json").Body).Decode(&manifest); err != nil || len(manifest.Icons) == 0 {
		t.Fatalf("%d icons: %v", len(manifest.Icons), err)
	}
	for _, icon := range manifest.Icons {
		image, err := png.DecodeConfig(get(t, path.Join(path.Dir(url), icon.Src), icon.Type).Body)
		if size := fmt.Sprint(image.Width, "x", image.Height); err != nil || size != icon.Sizes {
			t.Errorf("%s is %s, want %s: %v", icon.Src, size, icon.Sizes, err)
		}
	}
}

func TestImportsReachIntoFolders(t *testing.T) {
	urls := Imports("room.js")
	for _, name := range []string{"js/table.js", "js/model/input.js", "js/model/meaning.js"} {
		if !slices.Contains(urls, URL(name)) {
			t.Errorf("%s is not among %v", name, urls)
		}
	}
	for i, url := range urls {
		if get(t, url, "text/javascript; charset=utf-8"); slices.Index(urls, url) != i {
			t.Errorf("%s is there twice", url)
		}
	}
}

// An import that is written another way would load a round trip late.
func TestEveryImportIsFound(t *testing.T) {
	statement := regexp.MustCompile(`(?m)^(?:import\s|export .* from ")`)
	err := fs.WalkDir(files, "js", func(name string, _ fs.DirEntry, err error) error {
		source, _ := files.ReadFile(name) // a folder has none
		if written := len(statement.FindAll(source, -1)); len(imports()[name]) != written {
			t.Errorf("%s has %d imports, and these are found: %v", name, written, imports()[name])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
