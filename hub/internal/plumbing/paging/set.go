package paging

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// Set is a sorted set that can be read. Its methods are the store's.
type Set interface {
	Range(ctx context.Context, skip, limit int) ([]store.Member, error)
	Count(ctx context.Context, below int64) (int, error)
}

func compare(a, b store.Member) int {
	return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Name, b.Name))
}

// Stored is a Set in the store.
type Stored struct {
	Store store.Store
	Name  string
}

// Range is part of Set.
func (s Stored) Range(ctx context.Context, skip, limit int) ([]store.Member, error) {
	return s.Store.Range(ctx, s.Name, skip, limit)
}

// Count is part of Set.
func (s Stored) Count(ctx context.Context, below int64) (int, error) {
	return s.Store.Count(ctx, s.Name, below)
}

// Of is a Set in memory.
func Of(members []store.Member) Set {
	return sorted(slices.SortedFunc(slices.Values(members), compare))
}

type sorted []store.Member

func (s sorted) Range(_ context.Context, skip, limit int) ([]store.Member, error) {
	return slices.Clone(s[min(skip, len(s)):min(skip+limit, len(s))]), nil
}

func (s sorted) Count(_ context.Context, below int64) (int, error) {
	count, _ := slices.BinarySearchFunc(s, store.Member{Score: below}, compare)
	return count, nil
}
