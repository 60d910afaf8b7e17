package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyPassesAndMarkedSkipsAreWell(t *testing.T) {
	for _, c := range []struct {
		name, args, all string
		well            bool
		says            string
	}{
		{"a pass", "-run=Passes", "", true, "1 passed, 0 failed, 0 skipped\n"},
		{"a slow test", "-run=Passes|Slow", "", true, "1 skipped\nLeft out, and run by .ci/test --all:\n- long runs: sample.TestSlow\n"},
		{"a slow test, in all", "-run=Passes|Slow", "1", true, "2 passed, 0 failed, 0 skipped\n"},
		{"a missing program", "-run=Passes|Lacks", "1", false, "FAILED: sample.TestLacksAProgram, which was skipped"},
		{"a failure", "-run=Passes|Fails", "", false, "the reason"},
		{"a test that is cut off", "-run=Passes|Exits", "", false, "its last words"},
		{"no test", "-run=Nothing", "", false, "no test ran"},
		{"a build that fails", "-tags=broken", "", false, "undefined: missing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			cmd := exec.Command("go", "test", "-json", "-vet=off", c.args, "./testdata/sample")
			cmd.Env = append(os.Environ(), "CANFIELD_TEST_ALL="+c.all)
			events, _ := cmd.CombinedOutput() // the events tell of a failure
			var out strings.Builder
			if well := run(bytes.NewReader(events), &out, nil); well != c.well || !strings.Contains(out.String(), c.says) {
				t.Errorf("got %v, want %v and %q in:\n%s", well, c.well, c.says, &out)
			}
		})
	}
}
