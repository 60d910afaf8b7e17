package static

import (
	"encoding/json"
	"fmt"
	"image/png"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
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

func TestEveryScriptAndStyleSheetIsServedWhole(t *testing.T) {
	imports := regexp.MustCompile(`@import|\bimport ?["{*]|/\*\*`)
	for name := range bundles() {
		answer := get(t, URL(name), mime.TypeByExtension(path.Ext(name)))
		if found := imports.FindString(answer.Body.String()); found != "" {
			t.Errorf("%s still has %s", name, found)
		}
	}
}

func TestLessonIsLeftForLater(t *testing.T) {
	site := get(t, Script("shared/site"), mime.TypeByExtension(".js")).Body.String()
	if !strings.Contains(site, `import("`+Script("table/lesson")+`")`) || strings.Contains(site, "script.lesson.skip") {
		t.Errorf("the site's script does not fetch the lesson on demand:\n%s", site)
	}
}

func TestOnlyFilesAreServed(t *testing.T) {
	for _, name := range []string{"", "js", "js/room/", "js/none.js", "static.go"} {
		answer := httptest.NewRecorder()
		Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, URL(name), nil))
		if answer.Code != http.StatusNotFound {
			t.Errorf("%q: status %d", name, answer.Code)
		}
	}
}

// BenchmarkBundle is what the first visitor to a party waits for, once in a node's life.
func BenchmarkBundle(b *testing.B) {
	for b.Loop() {
		build("js/party/party.js")
		build("css/party/party.css")
	}
}
