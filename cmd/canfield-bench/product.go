package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const productModule = "github.com/canfield-race/canfield"

// goInProduct runs the go command in the product's module, which this one
// replaces with the checkout that it is in.
func goInProduct(ctx context.Context, args ...string) (string, error) {
	dir, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", productModule).Output()
	if err != nil {
		return "", fmt.Errorf("run this from cmd/canfield-bench, with go on the PATH: %w", err)
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = strings.TrimSpace(string(dir))
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, output)
	}
	return string(output), nil
}

var benchmarkLine = regexp.MustCompile(`([\d.]+) ns/op.*?(\d+) allocs/op`)

// benchmarkRules runs the rules' own Go benchmark.
func benchmarkRules(ctx context.Context, length time.Duration, note note) error {
	output, err := goInProduct(ctx, "test", "./rules", "-run", "^$", "-bench", "^BenchmarkPlay$", "-benchtime", length.String())
	if err != nil {
		return err
	}
	match := benchmarkLine.FindStringSubmatch(output)
	if match == nil {
		return fmt.Errorf("no benchmark result in:\n%s", output)
	}
	for i, figure := range []string{"ns", "allocations"} {
		value, err := strconv.ParseFloat(match[i+1], 64)
		if err != nil {
			return err
		}
		note(figure, value)
	}
	return nil
}
