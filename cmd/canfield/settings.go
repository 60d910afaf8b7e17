package main

import (
	"flag"
	"os"
	"strings"

	"github.com/canfield-race/canfield/hub"
)

const defaultDataDir = "canfield-data"

// defineStoreFlags adds --data and --redis. The function that it returns, for
// after parsing, fills each of the command's flags that was not given from
// CANFIELD_<NAME>, and settles on one store.
func defineStoreFlags(flags *flag.FlagSet, config *hub.Config) (settle func() error) {
	flags.StringVar(&config.DataDir, "data", "", "keep everything in a file in `DIR` (default "+defaultDataDir+")")
	flags.StringVar(&config.RedisURL, "redis", "", "keep everything in the Redis at `URL`, which several servers can share")
	return func() error {
		given := map[string]bool{}
		flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
		if given["data"] || given["redis"] { // a flag for one store outranks a variable for the other
			given["data"], given["redis"] = true, true
		}
		if err := readEnvironment(flags, given); err != nil {
			return err
		}
		switch {
		case config.DataDir != "" && config.RedisURL != "":
			return usagef("give --data or --redis, not both")
		case config.DataDir == "" && config.RedisURL == "":
			config.DataDir = defaultDataDir
		}
		return nil
	}
}

func readEnvironment(flags *flag.FlagSet, except map[string]bool) (err error) {
	flags.VisitAll(func(f *flag.Flag) {
		name := "CANFIELD_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		value := strings.TrimSpace(os.Getenv(name))
		if value == "" || except[f.Name] {
			return
		}
		if invalid := f.Value.Set(value); invalid != nil {
			err = usagef("%s cannot be %q: %v", name, value, invalid)
		}
	})
	return err
}
