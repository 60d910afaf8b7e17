package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

const maxBodyBytes = 16 << 10

// call is one request, with who made it.
type call struct {
	*http.Request
	w http.ResponseWriter
	// client is the address that limits go by, and origin the service's own as
	// this client reaches it.
	client, origin string
	// caller has no ID for someone anonymous.
	caller account.Caller
	proof  proof
	// justSignedOut is set on the first page after this site's cookie has died.
	justSignedOut bool
	bigScreen     bool
}

func (c *call) site() views.Site {
	return views.Site{Origin: c.origin, Path: c.URL.Path, Player: c.caller.ID, Name: c.caller.Name, Named: c.caller.Named, SignedOut: c.justSignedOut}
}

// seat is the path's seat number. One that is no number is a seat that nobody has.
func (c *call) seat() int {
	if number, err := strconv.Atoi(c.PathValue("seat")); err == nil {
		return number
	}
	return -1
}

// variant is the path's.
func (c *call) variant() (rules.Variant, error) {
	variant, err := rules.ParseVariant(c.PathValue("variant"))
	if err != nil {
		return "", refusal.ForPrograms(refusal.NotFound, "%v", err)
	}
	return variant, nil
}

// json answers with a value. Once an answer has begun, a failure to write it
// is the client's going away and no error of the handler's.
func (c *call) json(status int, value any) error {
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(status)
	_ = json.NewEncoder(c.w).Encode(value)
	return nil
}

func (c *call) html(status int, page templ.Component) error {
	c.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	c.w.WriteHeader(status)
	_ = page.Render(context.WithoutCancel(c.Context()), c.w) // a request that ran out of time is told so
	return nil
}

func (c *call) record(name string, record *rules.Record) error {
	c.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	c.w.Header().Set("Content-Disposition", fmt.Sprintf(`inline; filename="canfield-%s.txt"`, name))
	_, _ = io.WriteString(c.w, record.String())
	return nil
}

func (c *call) redirect(path string) error {
	http.Redirect(c.w, c.Request, path, http.StatusSeeOther)
	return nil
}

func bodyError(err error) error {
	if errors.As(err, new(*http.MaxBytesError)) {
		return refusal.ForPrograms(refusal.TooLarge, "the request's body is larger than the limit of %d KiB", maxBodyBytes>>10)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return refusal.ForPrograms(refusal.BadRequest, "%q cannot be a %s", mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:], mismatch.Value)
	}
	return refusal.ForPrograms(refusal.BadRequest, "the request's body cannot be read: %v", err)
}

// readJSON decodes the body, which may be empty.
func (c *call) readJSON(into any) error {
	body, err := io.ReadAll(c.Body)
	if text := strings.TrimSpace(strings.TrimPrefix(string(body), "\ufeff")); err == nil && text != "" {
		if text[0] != '{' {
			return refusal.ForPrograms(refusal.BadRequest, "the request's body must be one JSON object")
		}
		err = json.Unmarshal([]byte(text), into)
	}
	if err != nil {
		return bodyError(err)
	}
	return nil
}

func (c *call) readForm() error {
	if err := c.ParseForm(); err != nil {
		return bodyError(err)
	}
	return nil
}
