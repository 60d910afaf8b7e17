package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/views"
)

const (
	maxBodyBytes   = 16 << 10
	requestTimeout = 10 * time.Second
)

// call is one request, with who made it.
type call struct {
	*http.Request
	w http.ResponseWriter
	// client is the address that limits go by, and origin the service's own as
	// this client reaches it.
	client, origin string
	// caller has no Player for someone anonymous.
	caller account.Caller
}

// handler answers a call, or leaves the answer to its error.
type handler func(*call) error

func (s *Server) serve(handle handler, fail func(*call, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		c := &call{Request: r.WithContext(ctx), w: w, client: s.clientOf(r), origin: s.originOf(r)}
		err := s.admit(c)
		if err == nil {
			err = handle(c)
		}
		if err == nil {
			return
		}
		if _, refused := refusal.Of(err); !refused && r.Context().Err() == nil {
			// The pattern, since a path can hold a room's code.
			s.Log.Error("a request failed", "route", r.Pattern, "error", err)
		}
		fail(c, err)
	})
}

func (s *Server) admit(c *call) error {
	if err := s.Meter.Bucket(limits.Requests, c.client).Take(); err != nil {
		return err
	}
	// Another site can have a browser send its cookie, but never a token.
	if _, bearer := c.bearer(); !bearer && s.crossSite(c.Request) {
		return refusal.New(refusal.Forbidden, "requests from another site are refused")
	}
	return s.identify(c)
}

var statusOf = map[refusal.Code]int{
	refusal.BadRequest:   http.StatusBadRequest,
	refusal.Unauthorized: http.StatusUnauthorized,
	refusal.NotFound:     http.StatusNotFound,
	refusal.NotPublic:    http.StatusConflict,
	refusal.TooLarge:     http.StatusRequestEntityTooLarge,
	refusal.RateLimited:  http.StatusTooManyRequests,
	refusal.Unavailable:  http.StatusServiceUnavailable,
	refusal.Forbidden:    http.StatusForbidden,
}

// explain gives an error's status and what the caller is told of it.
func (c *call) explain(err error) (int, *refusal.Error) {
	refused, _ := refusal.Of(err)
	status, ok := statusOf[refused.Code]
	if !ok { // one of the socket's codes
		return http.StatusForbidden, &refusal.Error{Code: refusal.Forbidden, Message: refused.Message}
	}
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		c.w.Header().Set("Retry-After", "5")
	}
	return status, refused
}

func (c *call) failJSON(err error) {
	status, refused := c.explain(err)
	_ = c.json(status, map[string]any{"error": refused})
}

func (c *call) failPage(err error) {
	status, refused := c.explain(err)
	title := map[refusal.Code]string{
		refusal.NotFound: "Nothing here", refusal.NotPublic: "Not yet", refusal.RateLimited: "Too fast",
		refusal.Unavailable: "Back in a moment",
	}[refused.Code]
	aboutRoom := refused.Code == refusal.NotFound && c.PathValue("code") != ""
	switch {
	case aboutRoom:
		title = "No such room"
	case title == "":
		title = "That did not work"
	}
	_ = c.html(status, views.ProblemPage(c.site(), views.Problem{Title: title, Message: refused.Sentence(), AskForCode: aboutRoom}))
}

func (c *call) site() views.Site {
	site := views.Site{Origin: c.origin, Path: c.URL.Path}
	if c.caller.Player != nil {
		site.Player, site.Name = c.caller.ID, c.caller.Name
	}
	return site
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
	_ = page.Render(c.Context(), c.w)
	return nil
}

func (c *call) redirect(path string) error {
	http.Redirect(c.w, c.Request, path, http.StatusSeeOther)
	return nil
}

func bodyError(err error) error {
	if errors.As(err, new(*http.MaxBytesError)) {
		return refusal.New(refusal.TooLarge, "the request's body is larger than the limit of %d KiB", maxBodyBytes>>10)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return refusal.New(refusal.BadRequest, "%q cannot be a %s", mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:], mismatch.Value)
	}
	return refusal.New(refusal.BadRequest, "the request's body cannot be read: %v", err)
}

// readJSON decodes the body, which may be empty.
func (c *call) readJSON(into any) error {
	body, err := io.ReadAll(c.Body)
	if text := strings.TrimSpace(strings.TrimPrefix(string(body), "\ufeff")); err == nil && text != "" {
		if text[0] != '{' {
			return refusal.New(refusal.BadRequest, "the request's body must be one JSON object")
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
