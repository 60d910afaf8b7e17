package promisetest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

const (
	// cores is how many the binary is told that it has.
	cores = "3"
	// unusable is no flag's value: not even a folder can be made there.
	unusable = os.DevNull + "/unusable"
)

var (
	serving       = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	statedDefault = regexp.MustCompile(`\(default (.*)\)`)
)

func build(t *testing.T) string {
	binary, err := testkit.BuildCanfield(t.TempDir())
	testkit.Must(t, err)
	return binary
}

// command runs in an empty folder, with no CANFIELD_ variable but one that leads words.
func (s *scene) command(ctx context.Context, words ...string) *exec.Cmd {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CANFIELD_") })
	env = append(env, "GOMAXPROCS="+cores)
	if strings.HasPrefix(words[0], "CANFIELD_") {
		env, words = append(env, words[0]), words[1:]
	}
	cmd := exec.CommandContext(ctx, s.binary, words...)
	cmd.Dir, cmd.Env = testkit.ShortDir(s), env
	return cmd
}

// run gives a command's standard output. A server is stopped once it serves.
func (s *scene) run(words ...string) (string, error) {
	ctx, cancel := context.WithTimeout(s.Context(), testkit.Patience)
	defer cancel()
	cmd := s.command(ctx, words...)
	if cmd.Args[1] == "serve" && !slices.Contains(words, "--help") {
		_, _, err := testkit.StartProcess(s, serving, cmd)
		return "", err
	}
	var complaint strings.Builder
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		first, _, _ := strings.Cut(complaint.String(), "\n")
		return "", fmt.Errorf("%w: %s", err, first)
	}
	return string(output), nil
}

func (s *scene) succeed(words ...string) string {
	s.Helper()
	output, err := s.run(words...)
	testkit.Must(s, err)
	return output
}

// serve makes the binary the scene's server.
func (s *scene) serve(flags ...string) {
	cmd := s.command(s.Context(), append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	_, address, err := testkit.StartProcess(s, serving, cmd)
	testkit.Must(s, err)
	s.dir, s.site = cmd.Dir, nodetest.Site{T: s.T, URL: address[0]}
	s.ada = s.site.Player("Ada")
}

func (s *scene) file(text string) string {
	path := filepath.Join(s.TempDir(), "file")
	testkit.Must(s, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (s *scene) checkCommand(ask, want []string) {
	output := s.succeed(s.fill(ask)...)
	s.expect(factsOf(output), want, output)
}

func (s *scene) checkFlag(ask, want []string) {
	s.understand(len(ask) >= 2 && want == nil)
	help, promised := s.succeed(ask[0], "--help"), strings.Join(s.fill(ask[2:]), " ")
	// An entry is an indented flag, and the lines under it that are no flag.
	entry := regexp.MustCompile(`(?m)^ +` + regexp.QuoteMeta(ask[1]) + `( .*)?$(\n +[^- ].*)*`).FindString(help)
	if entry == "" {
		s.Fatalf("%s has no flag %s", ask[0], ask[1])
	}
	stated := ""
	if match := statedDefault.FindStringSubmatch(entry); match != nil {
		stated = match[1]
	}
	if stated != promised {
		s.Fatalf("the default is %q, and was %q", stated, promised)
	}
}

func (s *scene) checkVariable(ask, want []string) {
	name, _, assigns := strings.Cut(ask[0], "=")
	s.understand(assigns && strings.HasPrefix(name, "CANFIELD_") && len(ask) >= 2 && want == nil)
	words := s.fill(ask)
	s.succeed(words...)
	words[0] = name + "=" + unusable
	if _, err := s.run(words...); err == nil {
		s.Fatalf("%s does not read %s", words[1], name)
	}
}
