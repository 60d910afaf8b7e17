package node_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/rules"
)

const module = "github.com/canfield-race/canfield/"

// layers may import only themselves and those before them.
var layers = []string{"plumbing", "racing", "people", "features", "web", "node", "tests"}

func layerOf(path string) int {
	if strings.HasSuffix(path, "test") { // such as storetest
		return len(layers) - 1
	}
	folder, _, _ := strings.Cut(path, "/")
	return slices.Index(layers, folder)
}

func eachPackage(t *testing.T, check func(path string, p *build.Package)) {
	testkit.Must(t, filepath.WalkDir("..", func(dir string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			if p, err := build.ImportDir(dir, 0); err == nil {
				check(filepath.ToSlash(dir[len("../"):]), p)
			}
		}
		return err
	}))
}

func TestImportsRunOneWay(t *testing.T) {
	eachPackage(t, func(path string, p *build.Package) {
		if layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range p.Imports {
			internal, isInternal := strings.CutPrefix(imported, module+"hub/internal/")
			switch {
			case isInternal && layerOf(internal) > layerOf(path),
				strings.HasPrefix(imported, module+"views") && layers[layerOf(path)] != "web",
				strings.HasPrefix(imported, module+"rules") && layerOf(path) == 0,
				strings.Contains(imported, "websocket") && path != "plumbing/socket":
				t.Errorf("%s imports %s", path, imported)
			}
		}
	})
}

func TestEveryPackageHasTestsBesideIt(t *testing.T) {
	eachPackage(t, func(path string, p *build.Package) {
		// The routes are tested through whole nodes, in web and here.
		if layers[layerOf(path)] != "tests" && !strings.HasPrefix(path, "web/") && len(p.TestGoFiles)+len(p.XTestGoFiles) == 0 {
			t.Errorf("%s has no tests", path)
		}
	})
}

// public are the types that the filter gives only once their seed is no secret.
var public = []reflect.Type{reflect.TypeFor[visibility.PublicRun](), reflect.TypeFor[*rules.Record]()}

// reach notes how each type can be had from one, by exported fields, results,
// and the arguments of callbacks.
func reach(found map[reflect.Type]string, t reflect.Type, how string) {
	if _, seen := found[t]; seen || slices.Contains(public, t) {
		return
	}
	found[t] = how
	for method := range t.Methods() {
		if method.IsExported() {
			reach(found, method.Type, how+"."+method.Name)
		}
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map, reflect.Chan:
		reach(found, t.Elem(), how)
	case reflect.Struct:
		reach(found, reflect.PointerTo(t), how)
		for field := range t.Fields() {
			if field.IsExported() || field.Anonymous {
				reach(found, field.Type, how+"."+field.Name)
			}
		}
	case reflect.Func:
		for result := range t.Outs() {
			reach(found, result, how+"()")
		}
		for argument := range t.Ins() {
			if argument.Kind() == reflect.Func {
				for given := range argument.Ins() {
					reach(found, given, how+"(callback)")
				}
			}
		}
	}
}

func TestHandlersCannotReachUnfilteredState(t *testing.T) {
	fromHandlers, fromRooms := map[reflect.Type]string{}, map[reflect.Type]string{}
	reach(fromHandlers, reflect.TypeFor[shared.App](), "shared.App")
	reach(fromRooms, reflect.TypeFor[rooms.Rooms](), "Rooms")
	testkit.Want(t, "the search finds a room where there is one", fromRooms[reflect.TypeFor[race.Room]()] != "", true)
	for _, hidden := range []reflect.Type{
		reflect.TypeFor[race.Room](), reflect.TypeFor[race.Seat](), reflect.TypeFor[race.Setup](), reflect.TypeFor[race.Deal](),
		reflect.TypeFor[rules.Position](), reflect.TypeFor[rules.Game](),
		reflect.TypeFor[rooms.Rooms](), reflect.TypeFor[store.Store](),
	} {
		if how, reached := fromHandlers[hidden]; reached {
			t.Errorf("a handler can have a %v, by %s", hidden, how)
		}
	}
}
