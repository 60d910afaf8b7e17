// Package backup writes all that a store holds as JSON lines, and reads that
// into any other store.
package backup

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const magic = "canfield backup"

var errMigrating = errors.New("the store is being migrated to a new format: export it once canfield serve has started on it")

// header is a backup's first line. Its Format is that of what the store held.
type header struct {
	Is     string `json:"is"`
	Format int    `json:"format"`
}

// item is any later line: one log, value or set, or the end. A set may have several.
type item struct {
	Log     string   `json:"log,omitempty"`
	Entries [][]byte `json:"entries,omitempty"`

	Key   string `json:"key,omitempty"`
	Value []byte `json:"value,omitempty"`

	Set     string         `json:"set,omitempty"`
	Members []store.Member `json:"members,omitempty"`

	// End is the SHA-256 of the items before it, as Export writes them.
	End string `json:"end,omitempty"`
}

// Export writes a backup. The store may be in use: each item is then whole,
// and as it was at some moment of the export.
func Export(ctx context.Context, s store.Store, w io.Writer) error {
	if err := CheckWhole(ctx, s); err != nil {
		return err
	}
	mark, err := s.Mark(ctx)
	if err != nil {
		return err
	}
	format, err := strconv.Atoi(mark)
	if err != nil {
		return errMigrating
	}
	format = max(format, 2) // programs that take format 1 are not to import what this one wrote
	names, err := store.ListAll(ctx, s)
	if err != nil {
		return err
	}
	out, sum := bufio.NewWriter(w), sha256.New()
	if err := json.NewEncoder(out).Encode(header{magic, format}); err != nil {
		return err
	}
	items := json.NewEncoder(io.MultiWriter(out, sum))
	parts := map[string][]string{}
	for _, set := range names.Sets {
		parts[store.Whole(set)] = append(parts[store.Whole(set)], set)
	}
	readWhole := func(ctx context.Context, s store.Store, set string) (*item, error) {
		return readSet(ctx, s, parts[set])
	}
	// Logs come last, so that nothing refers to more than they hold.
	for _, kind := range []struct {
		names []string
		read  func(context.Context, store.Store, string) (*item, error)
	}{{slices.Sorted(maps.Keys(parts)), readWhole}, {names.Values, readValue}, {names.Logs, readLog}} {
		for _, name := range kind.names {
			next, err := kind.read(ctx, s, name)
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", name, err)
			}
			if len(next.Entries)+len(next.Value)+len(next.Members) == 0 {
				continue // it has gone since it was listed
			}
			if err := cmp.Or(items.Encode(next), ctx.Err()); err != nil {
				return err
			}
		}
	}
	if after, err := s.Mark(ctx); after != mark {
		return cmp.Or(err, errMigrating)
	}
	return cmp.Or(items.Encode(item{End: hex.EncodeToString(sum.Sum(nil))}), out.Flush())
}

// CheckReplaceable guards a device, a directory, and above all the store's own file.
func CheckReplaceable(path string) error {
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
		const beginning = `{"is":"` + magic + `"`
		if start, _ := io.ReadAll(io.LimitReader(file, int64(len(beginning)))); string(start) == beginning {
			return nil
		}
	}
	return fmt.Errorf("%s exists and is not a backup", path)
}

func readLog(ctx context.Context, s store.Store, name string) (*item, error) {
	entries, err := s.Read(ctx, name, store.Head{})
	log := &item{Log: name}
	for _, entry := range entries {
		log.Entries = append(log.Entries, entry.Data)
	}
	return log, err
}

func readValue(ctx context.Context, s store.Store, key string) (*item, error) {
	values, err := s.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	return &item{Key: key, Value: values[0]}, nil
}

// readSet joins a set's parts, whose times are newer than those in the whole.
func readSet(ctx context.Context, s store.Store, parts []string) (*item, error) {
	members, err := store.Union(ctx, s, parts...)
	return &item{Set: store.Whole(parts[0]), Members: members}, err
}
