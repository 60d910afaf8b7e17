package store

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Part names one of the sets over which another is spread. No other set's name has a #.
func Part(set string, number int) string { return set + "#" + strconv.Itoa(number) }

// Whole names the set of which another is a part, or else that set itself.
func Whole(set string) string {
	whole, _, _ := strings.Cut(set, "#")
	return whole
}

// Union gives all members of some sets, each as the last set that has it does. It makes one read a set, since members can move between pages.
func Union(ctx context.Context, s Store, sets ...string) (all []Member, err error) {
	for _, set := range sets {
		members, err := s.Range(ctx, set, 0, math.MaxInt32)
		if err != nil {
			return nil, err
		}
		here := map[string]bool{}
		for _, m := range members {
			here[m.Name] = true
		}
		all = append(slices.DeleteFunc(all, func(m Member) bool { return here[m.Name] }), members...)
	}
	return all, nil
}
