// Package paging reads sorted sets a page at a time, and makes the
// cursors with which a client does.
package paging

import (
	"context"
	"fmt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// Cursors marks places in one set. A cursor is a score and how many with that
// score came before, so members that come and go on earlier pages make it
// neither skip nor repeat.
type Cursors struct{ Set Set }

// In gives a stored set's Cursors.
func In(s store.Store, set string) Cursors { return Cursors{Stored{s, set}} }

// BadCursor refuses a text that is no cursor.
func BadCursor(text string) error {
	return refusal.ForPrograms(refusal.BadRequest, `cursor must be the "next" of an earlier page, not %.20q`, text)
}

// Skip is the number of members before a cursor, 0 for "".
func (c Cursors) Skip(ctx context.Context, cursor string) (int, error) {
	if cursor == "" {
		return 0, nil
	}
	var score int64
	var ties uint32
	if _, err := fmt.Sscanf(cursor, "%d.%d", &score, &ties); err != nil || score < -store.MaxScore || score > store.MaxScore {
		return 0, BadCursor(cursor)
	}
	below, err := c.Set.Count(ctx, score)
	return below + int(ties), err
}

// At is the cursor of the page that begins after skip members, "" for 0.
func (c Cursors) At(ctx context.Context, skip int) (string, error) {
	if skip == 0 {
		return "", nil
	}
	first, err := c.Set.Range(ctx, skip, 1)
	if len(first) == 0 {
		return "", err
	}
	below, err := c.Set.Count(ctx, first[0].Score)
	return fmt.Sprintf("%d.%d", first[0].Score, max(skip-below, 0)), err
}
