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
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	magic = "canfield backup"
	// format is a backup's own. It holds no pack and no part of a set, so it is the same from any store.
	format = 1
)

// header is a backup's first line.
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

	Set     string   `json:"set,omitempty"`
	Members []member `json:"members,omitempty"`

	// End is the SHA-256 of the items before it, as Export writes them.
	End string `json:"end,omitempty"`
}

type member struct {
	Name  string `json:"name"`
	Score int64  `json:"score"`
}

// Export writes a backup. The store may be in use: each item is then whole,
// and as it was at some moment of the export.
func Export(ctx context.Context, s store.Store, w io.Writer) error {
	if err := CheckWhole(ctx, s); err != nil {
		return err
	}
	names, err := s.Names(ctx)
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
	return cmp.Or(items.Encode(item{End: hex.EncodeToString(sum.Sum(nil))}), out.Flush())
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
	set := &item{Set: store.Whole(parts[0])}
	for _, m := range members {
		set.Members = append(set.Members, member(m))
	}
	return set, err
}
