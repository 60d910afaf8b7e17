package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/canfield-race/canfield/hub"
)

// defineBackupFlags makes a command that takes a store and one file.
func defineBackupFlags(flags *flag.FlagSet, act func(ctx context.Context, config hub.Config, path string, std streams) error) action {
	var config hub.Config
	chooseStore := defineStoreFlags(flags, &config)
	return func(ctx context.Context, args []string, std streams) error {
		if len(args) != 1 {
			return usagef("give one backup file, or -")
		}
		if err := chooseStore(); err != nil {
			return err
		}
		return act(ctx, config, args[0], std)
	}
}

func defineExport(flags *flag.FlagSet) action {
	return defineBackupFlags(flags, func(ctx context.Context, config hub.Config, path string, std streams) error {
		if path == "-" {
			return hub.Export(ctx, config, std.out)
		}
		if holdsNoBackup(path) {
			return fmt.Errorf("%s exists and is not a backup: give another name, or - for standard output", path)
		}
		if err := replaceFile(path, func(w io.Writer) error { return hub.Export(ctx, config, w) }); err != nil {
			return err
		}
		fmt.Fprintf(std.out, "Exported to %s. It holds secret deals: keep it private.\n", path)
		return nil
	})
}

// holdsNoBackup guards a device, a directory, and above all the store's own file.
func holdsNoBackup(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	const beginning = `{"is":"canfield backup"`
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(beginning))))
	return info.Size() > 0 && string(start) != beginning
}

// replaceFile leaves an older file as it was unless the new one is whole.
func replaceFile(path string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".part")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func defineImport(flags *flag.FlagSet) action {
	return defineBackupFlags(flags, func(ctx context.Context, config hub.Config, path string, std streams) error {
		in, err := openInput(path, std.in)
		if err != nil {
			return err
		}
		defer in.Close()
		if err := hub.Import(ctx, config, in); err != nil {
			return err
		}
		fmt.Fprintln(std.out, "Imported.")
		return nil
	})
}
