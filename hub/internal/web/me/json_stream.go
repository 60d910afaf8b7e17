package me

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/people/account"
)

// jsonStream writes an answer of any length, each step within the timeout. After a failure it does nothing.
type jsonStream struct {
	w       http.ResponseWriter
	timeout func() time.Duration
	err     error
}

func (s *jsonStream) step(ctx context.Context, read func(context.Context) error) {
	if s.err == nil {
		ctx, cancel := context.WithTimeout(ctx, s.timeout())
		defer cancel()
		s.err = read(ctx)
	}
}

func (s *jsonStream) text(text string) {
	if s.err == nil {
		_ = http.NewResponseController(s.w).SetWriteDeadline(time.Now().Add(s.timeout())) // not every writer has one
		_, s.err = io.WriteString(s.w, text)
	}
}

func (s *jsonStream) value(before string, value any) {
	if s.err == nil {
		var text []byte
		text, s.err = json.Marshal(value)
		s.text(before + string(text))
	}
}

// members writes an object that has some, all but its closing brace.
func (s *jsonStream) members(ctx context.Context, object map[string]any) {
	before := "{"
	for _, name := range slices.Sorted(maps.Keys(object)) {
		s.value(before, name)
		if list, long := object[name].(account.Batches); long {
			s.text(":[")
			s.elements(ctx, list)
			s.text("]")
		} else {
			s.value(":", object[name])
		}
		before = ",\n"
	}
}

func (s *jsonStream) elements(ctx context.Context, next account.Batches) {
	for before := ""; ; {
		var batch []any
		s.step(ctx, func(ctx context.Context) (err error) {
			batch, err = next(ctx)
			return err
		})
		if len(batch) == 0 {
			return
		}
		for _, element := range batch {
			s.value(before, element)
			before = ",\n"
		}
	}
}
