package promisetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// checks has a check for each kind of promise. ask is the words before "->",
// and want those after it.
var checks = map[string]func(s *scene, ask, want []string){
	"command":  (*scene).checkCommand,
	"flag":     (*scene).checkFlag,
	"variable": (*scene).checkVariable,
	"api":      (*scene).checkAPI,
	"page":     (*scene).checkPage,
	"anyone":   (*scene).checkAnyone,
	"monitor":  (*scene).checkMonitor,
	"client":   (*scene).checkClient,
	"server":   (*scene).checkServer,
}

func TestPromises(t *testing.T) {
	lists, _ := filepath.Glob("testdata/*") // the pattern is valid
	if len(lists) == 0 {
		t.Fatal("there is no list in testdata")
	}
	binary := build(t)
	for _, list := range lists {
		for _, promise := range read(t, list) {
			ask, want := promise, []string(nil)
			if arrow := slices.Index(promise, "->"); arrow >= 0 {
				ask, want = promise[:arrow], promise[arrow+1:]
			}
			t.Run(filepath.Base(list)+"/"+strings.Join(ask, " "), func(t *testing.T) {
				t.Parallel()
				s := &scene{T: t, binary: binary}
				s.understand(len(ask) > 1 && checks[ask[0]] != nil)
				checks[ask[0]](s, ask[1:], want)
			})
		}
	}
}

// read gives the words of each promise in a list.
func read(t *testing.T, list string) (promises [][]string) {
	text, err := os.ReadFile(list)
	testkit.Must(t, err)
	for line := range strings.Lines(string(text)) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case !strings.HasPrefix(line, words[0]) && len(promises) > 0:
			promises[len(promises)-1] = append(promises[len(promises)-1], words...)
		default:
			promises = append(promises, words)
		}
	}
	if len(promises) == 0 {
		t.Fatalf("%s promises nothing", list)
	}
	return promises
}
