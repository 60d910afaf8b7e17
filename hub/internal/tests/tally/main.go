// Command tally reads what go test -json prints, shows each package's result and
// each failure, and ends with what was left out. It fails if a test did, if none
// ran, or if one was skipped other than by testkit.OnlyInAll.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func main() {
	if !run(os.Stdin, os.Stdout, os.Args[1:]) {
		os.Exit(1)
	}
}

// event is a line of go test -json. Test is "" for the package itself.
type event struct{ Action, Package, Test, Output string }

type tally struct {
	out io.Writer
	// printed is the output of each test that has not ended, by package.
	printed map[string]map[string]string
	passed  int
	failed  []string
	// leftOut has the names of tests, by the kind that they gave to OnlyInAll.
	leftOut map[string][]string
}

// run reports whether all is well. alsoLeftOut names what is no test, such as the race detector.
func run(in io.Reader, out io.Writer, alsoLeftOut []string) bool {
	t := tally{out: out, printed: map[string]map[string]string{}, leftOut: map[string][]string{}}
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadBytes('\n')
		var e event
		if json.Unmarshal(line, &e) == nil {
			t.note(e)
		} else {
			fmt.Fprintf(out, "%s", line)
		}
		if err != nil {
			return t.sumUp(alsoLeftOut)
		}
	}
}

func (t *tally) note(e event) {
	if e.Action == "build-output" {
		fmt.Fprint(t.out, e.Output)
	}
	if e.Package == "" {
		return
	}
	if t.printed[e.Package] == nil {
		t.printed[e.Package] = map[string]string{}
	}
	printed := t.printed[e.Package]
	switch e.Action {
	case "output":
		if !strings.HasPrefix(e.Output, "=== ") && e.Output != "PASS\n" && !strings.HasPrefix(e.Output, "testing: warning: no tests") {
			printed[e.Test] += e.Output
		}
	case "pass", "fail", "skip":
		if e.Test == "" {
			t.endPackage(e, printed)
		} else {
			t.endTest(e, printed[e.Test])
			delete(printed, e.Test)
		}
	}
}

func (t *tally) endTest(e event, printed string) {
	name := path.Base(e.Package) + "." + e.Test
	_, rest, marked := strings.Cut(printed, testkit.LeftOut)
	switch {
	case e.Action == "pass":
		t.passed++
		return
	case e.Action == "fail":
		t.failed = append(t.failed, name)
	case marked:
		kind, _, _ := strings.Cut(rest, "\n")
		t.leftOut[kind] = append(t.leftOut[kind], name)
		return
	default:
		t.failed = append(t.failed, name+", which was skipped")
	}
	fmt.Fprint(t.out, printed)
}

// endPackage also shows the output of tests that a panic or the time limit cut off.
func (t *tally) endPackage(e event, printed map[string]string) {
	delete(t.printed, e.Package)
	if e.Action == "skip" { // it has no tests
		return
	}
	for _, test := range slices.Backward(slices.Sorted(maps.Keys(printed))) {
		fmt.Fprint(t.out, printed[test])
	}
	if e.Action == "fail" {
		t.failed = append(t.failed, "the package "+path.Base(e.Package))
	}
}

func (t *tally) sumUp(alsoLeftOut []string) bool {
	for _, name := range slices.Sorted(maps.Keys(t.printed)) {
		t.endPackage(event{Action: "fail", Package: name}, t.printed[name])
	}
	if t.passed == 0 && len(t.failed) == 0 {
		t.failed = append(t.failed, "no test ran")
	}
	fmt.Fprintln(t.out)
	for _, name := range t.failed {
		fmt.Fprintln(t.out, "FAILED:", name)
	}
	var kinds []string
	skipped := 0
	for _, kind := range slices.Sorted(maps.Keys(t.leftOut)) {
		slices.Sort(t.leftOut[kind])
		kinds = append(kinds, kind+": "+strings.Join(t.leftOut[kind], ", "))
		skipped += len(t.leftOut[kind])
	}
	fmt.Fprintf(t.out, "%d passed, %d failed, %d skipped\n", t.passed, len(t.failed), skipped)
	if kinds = append(kinds, alsoLeftOut...); len(kinds) > 0 {
		fmt.Fprintf(t.out, "Left out, and run by .ci/test --all:\n- %s\n", strings.Join(kinds, "\n- "))
	}
	return len(t.failed) == 0
}
