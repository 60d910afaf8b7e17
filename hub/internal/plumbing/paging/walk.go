package paging

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// overlap is how far back a read begins, to see that it leaves no gap.
const overlap = 8

// Walk goes through a Set that may change meanwhile. It gives each member that stays in it once.
type Walk struct {
	Set Set

	passed int
	last   *store.Member
}

// Next gives about so many more members, and at the end none.
func (w *Walk) Next(ctx context.Context, about int) ([]store.Member, error) {
	for {
		skip := max(w.passed-overlap, 0)
		members, err := w.Set.Range(ctx, skip, about+overlap)
		if err != nil {
			return nil, err
		}
		if skip > 0 && (len(members) == 0 || compare(members[0], *w.last) > 0) {
			w.passed -= about // earlier ones have gone
			continue
		}
		atEnd := len(members) < about+overlap
		w.passed = skip + len(members)
		members = slices.DeleteFunc(members, func(m store.Member) bool { return w.last != nil && compare(m, *w.last) <= 0 })
		if len(members) > 0 {
			w.last = new(members[len(members)-1])
		}
		if len(members) > 0 || atEnd {
			return members, nil
		}
	}
}
