package sourcetest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var (
	root     = os.DirFS("../../../..")
	isSource = regexp.MustCompile(`^(cmd|hub|rules|views|static)/.*\.(go|templ|js|css|lua)$`)
	isTest   = regexp.MustCompile(`_test\.go$|/tests?/|/storetest/`)
)

// sources has the text of each file of the product, by its path. Generated files are among them.
func sources(t *testing.T) map[string]string {
	all := map[string]string{}
	testkit.Must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		} else if err != nil || !isSource.MatchString(name) || isTest.MatchString(name) {
			return err
		}
		text, err := fs.ReadFile(root, name)
		all[name] = string(text)
		return err
	}))
	testkit.Want(t, "the source is found", all["hub/hub.go"] != "", true)
	return all
}

func isGenerated(name string) bool { return strings.HasSuffix(name, "_templ.go") }

// eachNode visits all the Go syntax, that of templates too.
func eachNode(t *testing.T, visit func(at token.Position, node ast.Node)) {
	files := token.NewFileSet()
	for name, text := range sources(t) {
		if path.Ext(name) != ".go" {
			continue
		}
		file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
		testkit.Must(t, err)
		for node := range ast.Preorder(file) {
			visit(files.Position(node.Pos()), node)
		}
	}
}

func TestNoFolderHasOver25Files(t *testing.T) {
	files := map[string]int{}
	for name := range sources(t) {
		if !isGenerated(name) {
			files[path.Dir(name)]++
		}
	}
	for folder, count := range files {
		if count > 25 {
			t.Errorf("%s has %d files", folder, count)
		}
	}
}

func TestNoTypeHasOver40Methods(t *testing.T) {
	methods := map[string]int{}
	eachNode(t, func(at token.Position, node ast.Node) {
		if f, ok := node.(*ast.FuncDecl); ok && f.Recv != nil {
			methods[path.Dir(at.Filename)+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")]++
		}
	})
	for name, count := range methods {
		if count > 40 {
			t.Errorf("%s has %d methods", name, count)
		}
	}
}

// A header may declare, or take the results of one call whose err or ok it tests.
func TestNoHeaderHidesAnAssignment(t *testing.T) {
	eachNode(t, func(at token.Position, node ast.Node) {
		var header ast.Stmt
		switch s := node.(type) {
		case *ast.IfStmt:
			header = s.Init
		case *ast.SwitchStmt:
			header = s.Init
		}
		if a, ok := header.(*ast.AssignStmt); header == nil || (ok && (a.Tok == token.DEFINE || takesResults(a))) {
			return
		}
		t.Errorf("%s hides a statement in a header", at)
	})
}

func takesResults(a *ast.AssignStmt) bool {
	return len(a.Rhs) == 1 && slices.Contains([]string{"err", "ok"}, types.ExprString(a.Lhs[len(a.Lhs)-1]))
}
