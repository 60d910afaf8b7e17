package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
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
		config.Logger = slog.New(slog.NewTextHandler(std.err, nil))
		return act(ctx, config, args[0], std)
	}
}

func defineExport(flags *flag.FlagSet) action {
	return defineBackupFlags(flags, func(ctx context.Context, config hub.Config, path string, std streams) error {
		if path == "-" {
			return hub.Export(ctx, config, std.out)
		}
		if err := checkReplaceable(path); err != nil {
			return fmt.Errorf("%w: give another name, or - for standard output", err)
		}
		if err := replaceFile(path, ownedLike(path, config.DataDir), func(w io.Writer) error { return hub.Export(ctx, config, w) }); err != nil {
			return err
		}
		fmt.Fprintf(std.out, "Exported to %s. It holds secret deals: keep it private.\n", path)
		return nil
	})
}

// checkReplaceable guards a device, a directory, and above all the store's own file.
func checkReplaceable(path string) error {
	info, missing := os.Stat(path)
	if missing != nil || (info.Mode().IsRegular() && info.Size() == 0) {
		return nil
	}
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		const beginning = `{"is":"canfield backup"`
		if start, _ := io.ReadAll(io.LimitReader(file, int64(len(beginning)))); string(start) == beginning {
			return nil
		}
	}
	return fmt.Errorf("%s exists and is not a backup", path)
}

// ownedLike is what a backup takes its owner from, under sudo: the data directory if it is written
// there. Elsewhere it is nil, and the backup stays with whoever asked for it.
func ownedLike(path, dataDir string) fs.FileInfo {
	into, _ := os.Stat(filepath.Dir(path))
	if data, err := os.Stat(dataDir); err == nil && os.SameFile(into, data) {
		return data
	}
	return nil
}

// replaceFile leaves an older file as it was unless the new one is whole.
func replaceFile(path string, like fs.FileInfo, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".part")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	takeOwner(file, like)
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
