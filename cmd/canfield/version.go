package main

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
)

func defineVersion(*flag.FlagSet) action {
	return func(_ context.Context, args []string, std streams) error {
		if len(args) > 0 {
			return usagef("unexpected argument %q", args[0])
		}
		fmt.Fprintf(std.out, "canfield %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return nil
	}
}

// version is what go build took from the module or from git: a tag, or a
// commit's time and hash.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
