package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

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
func (c *call) explain(err error) (int, refusal.Answer) {
	cause, _ := refusal.Of(err)
	refused := cause.Answer(c.Context())
	status, ok := statusOf[refused.Code]
	if !ok { // one of the socket's codes
		status, refused.Code = http.StatusForbidden, refusal.Forbidden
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
	if stale, ok := errors.AsType[*stalePage](err); ok {
		_ = c.html(status, views.ProblemPage(c.site(), stale.problem(c)))
		return
	}
	title := map[refusal.Code]string{
		refusal.NotFound: "Nothing here", refusal.NotPublic: "Not yet", refusal.RateLimited: "Too fast",
		refusal.Unavailable: "Back in a moment",
	}[refused.Code]
	aboutRoom := refused.Code == refusal.NotFound && c.PathValue("code") != "" && !errors.Is(err, visibility.ErrNoSeat)
	switch {
	case aboutRoom:
		title = map[bool]string{true: "No such party", false: "No such room"}[strings.HasPrefix(c.URL.Path, "/p/")]
	case title == "":
		title = "That did not work"
	}
	problem := views.Problem{Title: title, Message: refused.Text, AskForCode: aboutRoom}
	if c.Method == http.MethodGet {
		problem.Passes = refused.Code == refusal.Unavailable || refused.Code == refusal.RateLimited
	} else if refused.Code == refusal.Unavailable && c.ParseForm() == nil { // so it has passed the cross-site check
		problem.Again = &views.SentForm{Action: c.URL.RequestURI(), Fields: c.PostForm}
	}
	_ = c.html(status, views.ProblemPage(c.site(), problem))
}
