package shared

import (
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

const (
	defaultPageSize = 50
	maxPageSize     = 100
)

// Skip reads a cursor that is a plain count, which suits a list that does not
// change, and a page that is read by place.
func (c *Call) Skip() (int, error) {
	text := c.URL.Query().Get("cursor")
	skip, err := strconv.ParseUint(text, 10, 30)
	if text != "" && err != nil {
		return 0, paging.BadCursor(text)
	}
	return int(skip), nil
}

// ReadPage reads what the limit and the cursor ask of a list that changes, and gives the cursor after that.
func ReadPage[T any](c *Call, list paging.Cursors, read func(skip, limit int) (page []T, next int, err error)) (page []T, cursor string, err error) {
	query, limit := c.URL.Query(), defaultPageSize
	if text := query.Get("limit"); text != "" {
		if limit, err = strconv.Atoi(text); err != nil || limit < 1 {
			return nil, "", refusal.ForPrograms(refusal.BadRequest, "limit must be a whole number from 1 up, not %.20q", text)
		}
	}
	skip, err := list.Skip(c.Context(), query.Get("cursor"))
	if err != nil {
		return nil, "", err
	}
	page, next, err := read(skip, min(limit, maxPageSize))
	if err == nil {
		cursor, err = list.At(c.Context(), next)
	}
	return page, cursor, err
}
