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

// Union is two Sets as one. A page of it takes a few reads more than one of either, however far in it begins.
type Union [2]Set

// Count is part of Set.
func (u Union) Count(ctx context.Context, below int64) (int, error) {
	first, err := u[0].Count(ctx, below)
	if err != nil {
		return 0, err
	}
	second, err := u[1].Count(ctx, below)
	return first + second, err
}

// Range is part of Set.
func (u Union) Range(ctx context.Context, skip, limit int) ([]store.Member, error) {
	ofSecond, err := u.split(ctx, skip)
	if err != nil {
		return nil, err
	}
	first, err := u[0].Range(ctx, skip-ofSecond, limit)
	if err != nil {
		return nil, err
	}
	second, err := u[1].Range(ctx, ofSecond, limit)
	if err != nil {
		return nil, err
	}
	return Of(append(first, second...)).Range(ctx, 0, limit)
}

// split finds, by halving, how many of the union's first members are the second set's.
func (u Union) split(ctx context.Context, members int) (int, error) {
	least, most := 0, members
	for guess := 0; least < most; guess = (least + most) / 2 { // 0 first, as the second is often empty or last
		second, err := u[1].Range(ctx, guess, 1)
		if err != nil {
			return 0, err
		}
		first, err := u[0].Range(ctx, members-guess-1, 1)
		if err != nil {
			return 0, err
		}
		if len(second) > 0 && (len(first) == 0 || compare(second[0], first[0]) < 0) {
			least = guess + 1
		} else {
			most = guess
		}
	}
	return least, nil
}
