package web

import (
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/plumbing/paging"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

const (
	defaultPageSize = 50
	maxPageSize     = 100
)

// skip reads a cursor that is a plain count, which suits a list that does not
// change, and a page that is read by place.
func (c *call) skip() (int, error) {
	text := c.URL.Query().Get("cursor")
	skip, err := strconv.ParseUint(text, 10, 30)
	if text != "" && err != nil {
		return 0, paging.BadCursor(text)
	}
	return int(skip), nil
}

// pageIn reads the limit and the cursor for a list that changes.
func (c *call) pageIn(list paging.Cursors) (skip, limit int, err error) {
	query, limit := c.URL.Query(), defaultPageSize
	if text := query.Get("limit"); text != "" {
		if limit, err = strconv.Atoi(text); err != nil || limit < 1 {
			return 0, 0, refusal.ForPrograms(refusal.BadRequest, "limit must be a whole number from 1 up, not %.20q", text)
		}
	}
	skip, err = list.Skip(c.Context(), query.Get("cursor"))
	return skip, min(limit, maxPageSize), err
}
