package web

import (
	"fmt"
	"strconv"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 100
)

func badCursor(text string) error {
	return refusal.New(refusal.BadRequest, `cursor must be the "next" of an earlier page, not %.20q`, text)
}

// skip reads a cursor that is a plain count, which suits a list that does not
// change, and a page that is read by place.
func (c *call) skip() (int, error) {
	text := c.URL.Query().Get("cursor")
	skip, err := strconv.ParseUint(text, 10, 30)
	if text != "" && err != nil {
		return 0, badCursor(text)
	}
	return int(skip), nil
}

// pageOf reads the limit and the cursor for a sorted set. Such a cursor is a
// score and how many with that score came before, so members that come and go
// on earlier pages make it neither skip nor repeat.
func (s *Server) pageOf(c *call, set string) (skip, limit int, err error) {
	query, limit := c.URL.Query(), defaultPageSize
	if text := query.Get("limit"); text != "" {
		if limit, err = strconv.Atoi(text); err != nil || limit < 1 {
			return 0, 0, refusal.New(refusal.BadRequest, "limit must be a whole number from 1 up, not %.20q", text)
		}
	}
	if text := query.Get("cursor"); text != "" {
		var score int64
		var ties uint32
		if _, err := fmt.Sscanf(text, "%d.%d", &score, &ties); err != nil || score < -store.MaxScore || score > store.MaxScore {
			return 0, 0, badCursor(text)
		}
		skip, err = s.Store.Count(c.Context(), set, score)
		skip += int(ties)
	}
	return skip, min(limit, maxPageSize), err
}

// cursorAt is the cursor of the page that begins after next members, "" for 0.
func (s *Server) cursorAt(c *call, set string, next int) (string, error) {
	if next == 0 {
		return "", nil
	}
	first, err := s.Store.Range(c.Context(), set, next, 1)
	if len(first) == 0 {
		return "", err
	}
	below, err := s.Store.Count(c.Context(), set, first[0].Score)
	return fmt.Sprintf("%d.%d", first[0].Score, max(next-below, 0)), err
}
