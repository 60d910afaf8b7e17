// Package static embeds the style sheets, the scripts, the card art and the web manifest.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

//go:embed css js *.svg *.png manifest.json
var files embed.FS

// Sprite is the SVG element that every page holds for its cards and icons.
//
//go:embed sprite.svg
var Sprite string

// version is a hash of all the files. It is a folder in each URL, so modules
// import each other by relative paths and still never go stale in a cache.
var version = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := files.ReadFile(name) // a folder has none
		hash.Write([]byte(name))
		hash.Write(content)
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

// URL is the path at which Handler serves a file, such as "css/base.css".
func URL(name string) string { return "/static/" + version() + "/" + name }

var importLine = regexp.MustCompile(`(?m)^import (?:.* from )?"(.+)";$`)

// imports has, for each script, those that it imports directly.
var imports = sync.OnceValue(func() map[string][]string {
	direct := map[string][]string{}
	_ = fs.WalkDir(files, "js", func(name string, _ fs.DirEntry, _ error) error {
		source, _ := files.ReadFile(name)
		for _, line := range importLine.FindAllSubmatch(source, -1) {
			direct[name] = append(direct[name], path.Join(path.Dir(name), string(line[1])))
		}
		return nil
	})
	return direct
})

// Imports gives the URL of every module that a script, such as "room.js", needs.
func Imports(script string) (urls []string) {
	for needed := slices.Clone(imports()["js/"+script]); len(needed) > 0; needed = needed[1:] {
		if url := URL(needed[0]); !slices.Contains(urls, url) {
			urls, needed = append(urls, url), append(needed, imports()[needed[0]]...)
		}
	}
	return urls
}

// minified has each script and style sheet without its comments and long names, which
// are more than half of what a phone would have to fetch.
var minified = sync.OnceValue(func() map[string][]byte {
	texts := map[string][]byte{}
	for folder, minifier := range map[string]minify.Minifier{"js": &js.Minifier{Version: 2022}, "css": &css.Minifier{}} {
		_ = fs.WalkDir(files, folder, func(name string, _ fs.DirEntry, _ error) error {
			if source, err := files.ReadFile(name); err == nil {
				var small bytes.Buffer
				if err := minifier.Minify(minify.New(), &small, bytes.NewReader(source), nil); err != nil {
					panic(name + ": " + err.Error()) // the file is part of this program
				}
				texts[name] = small.Bytes()
			}
			return nil
		})
	}
	return texts
})

// Handler serves the paths that URL gives.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/static/"), "/")
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
			http.NotFound(w, r)
			return
		}
		// During an upgrade a page from another node may ask for its own
		// version. It gets this one, which must not be kept under that name.
		if asked == version() {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if name == "manifest.json" {
			w.Header().Set("Content-Type", "application/manifest+json")
		}
		if text, ok := minified()[name]; ok {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(text))
			return
		}
		http.ServeFileFS(w, r, files, name)
	})
}
