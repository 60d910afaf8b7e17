package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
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

// Import checks a whole backup, and only then opens a store and fills it. The
// store must be empty, or hold an interrupted import of the same backup. It packs
// the logs whose names begin with packed, so that they never all take their full size.
func Import(ctx context.Context, r io.Reader, packed string, open func() (store.Store, error)) (err error) {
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
	checksum, err := parse(fromStart(), func(item) error { return ctx.Err() })
	if err != nil {
		return err
	}

	s, err := open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := claim(ctx, s, checksum); err != nil {
		return err
	}
	if err := fill(ctx, s, fromStart(), packed); err != nil {
		return fmt.Errorf("%w; run the same import again to finish it", err)
	}
	return s.Delete(ctx, unfinishedKey)
}

func claim(ctx context.Context, s store.Store, checksum string) error {
	unfinished, err := s.Get(ctx, unfinishedKey)
	if err != nil || string(unfinished[0]) == checksum {
		return err
	}
	names, err := s.Names(ctx)
	if err != nil {
		return err
	}
	if names.Len() > 0 {
		return errors.New("the store is not empty, and nothing was changed: import into a new directory, or a Redis that no canfield has used")
	}
	return s.Swap(ctx, unfinishedKey, nil, []byte(checksum))
}

func fill(ctx context.Context, s store.Store, r io.Reader, packed string) error {
	writing, ctx := errgroup.WithContext(ctx)
	writing.SetLimit(writers)
	_, err := parse(r, func(next item) error {
		if next.Log != "" {
			writing.Go(func() error {
				if err := s.PutLog(ctx, next.Log, next.Entries); err != nil || !strings.HasPrefix(next.Log, packed) {
					return err
				}
				return s.PackLog(ctx, next.Log)
			})
		}
		if next.Key != "" {
			writing.Go(func() error { return s.Swap(ctx, next.Key, nil, next.Value) })
		}
		for _, m := range next.Members {
			writing.Go(func() error { return s.Add(ctx, next.Set, store.Member(m)) })
		}
		return ctx.Err()
	})
	return cmp.Or(writing.Wait(), err)
}
