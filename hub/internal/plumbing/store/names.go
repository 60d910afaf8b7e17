package store

import (
	"context"
	"slices"
)

// Kind is one of the three things that a store holds. Each kind has its own names.
type Kind string

// The kinds.
const (
	Log   Kind = "log"
	Value Kind = "value"
	Set   Kind = "set"
)

// Names is what a store holds.
type Names struct{ Logs, Values, Sets []string }

// Len counts the names of every kind.
func (n Names) Len() int { return len(n.Logs) + len(n.Values) + len(n.Sets) }

// List gives all that Scan does, in order and once each.
func List(ctx context.Context, s Store, kind Kind, prefix string) (all []string, err error) {
	err = s.Scan(ctx, kind, prefix, func(names []string) error {
		all = append(all, names...)
		return nil
	})
	slices.Sort(all)
	return slices.Compact(all), err
}

// ListAll is List for all that is stored.
func ListAll(ctx context.Context, s Store) (names Names, err error) {
	names.Values, err = List(ctx, s, Value, "")
	if err == nil {
		names.Sets, err = List(ctx, s, Set, "")
	}
	if err == nil {
		names.Logs, err = List(ctx, s, Log, "")
	}
	return names, err
}
