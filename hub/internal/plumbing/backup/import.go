package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	// unfinishedKey holds the backup's checksum for as long as it is being imported.
	unfinishedKey = "importing"
	// writers run at once, so that a store can gather them into one commit.
	writers = 256
)

// CheckWhole refuses a store whose import has not finished.
func CheckWhole(ctx context.Context, s store.Store) error {
	values, err := s.Get(ctx, unfinishedKey)
	if err == nil && values[0] != nil {
		return errors.New("an import into this store has not finished: run canfield import again with the same backup")
	}
	return err
}

// Target is where a backup goes.
type Target struct {
	// Open gives a store that is empty, or holds an interrupted import of the same backup.
	Open func(context.Context) (store.Store, error)
	// Packed begins the names of the logs that are packed as they come, so that they never all take their full size.
	Packed string
	// Migrate follows the filling of a store from a backup of an older format.
	Migrate func(context.Context, store.Store) error
}

// Import checks a whole backup, and only then opens a store and fills it.
func Import(ctx context.Context, r io.Reader, to Target) (err error) {
	spool, err := os.CreateTemp("", "canfield-import-")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	if _, err := io.Copy(spool, r); err != nil {
		return err
	}
	fromStart := func() io.Reader { return io.NewSectionReader(spool, 0, math.MaxInt64) }
	format, checksum, err := parse(fromStart(), func(item) error { return ctx.Err() })
	if err != nil {
		return err
	}

	s, err := to.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := claim(ctx, s, checksum); err != nil {
		return err
	}
	err = fill(ctx, s, fromStart(), to.Packed)
	if err == nil && format < store.Format {
		err = to.Migrate(ctx, s)
	}
	if err != nil {
		return fmt.Errorf("%w; run the same import again to finish it", err)
	}
	return s.Delete(ctx, unfinishedKey)
}

func claim(ctx context.Context, s store.Store, checksum string) error {
	unfinished, err := s.Get(ctx, unfinishedKey)
	if err != nil || string(unfinished[0]) == checksum {
		return err
	}
	names, err := store.ListAll(ctx, s)
	if err != nil {
		return err
	}
	if names.Len() > 0 {
		return errors.New("the store is not empty, and nothing was changed: import into a new directory, or a Redis that no canfield has used")
	}
	return s.Swap(ctx, unfinishedKey, nil, []byte(checksum))
}

func fill(ctx context.Context, s store.Store, r io.Reader, packed string) error {
	mark, err := s.Mark(ctx)
	if err == nil { // an empty store may have any
		err = s.SwapMark(ctx, mark, strconv.Itoa(store.Format))
	}
	if err != nil {
		return err
	}
	writing, ctx := errgroup.WithContext(ctx)
	writing.SetLimit(writers)
	_, _, err = parse(r, func(next item) error {
		if next.Log != "" {
			writing.Go(func() error {
				if err := s.PutLog(ctx, next.Log, next.Entries); err != nil || !strings.HasPrefix(next.Log, packed) {
					return err
				}
				return s.PackLog(ctx, next.Log)
			})
		}
		if next.Key != "" {
			writing.Go(func() error { return store.Put(ctx, s, next.Key, next.Value) })
		}
		for _, m := range next.Members {
			writing.Go(func() error { return s.Add(ctx, next.Set, m) })
		}
		return ctx.Err()
	})
	return cmp.Or(writing.Wait(), err)
}
