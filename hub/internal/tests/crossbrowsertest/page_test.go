//go:build linux

package crossbrowsertest

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// page is a browser's one tab.
type page struct {
	t       *testing.T
	session endpoint
}

func (p page) open(url string) {
	p.t.Helper()
	testkit.Must(p.t, p.session.call(http.MethodPost, "/url", object{"url": url}, nil))
}

func (p page) run(result any, function string, args ...any) error {
	script := object{"script": "return (" + function + ")(...arguments)", "args": append([]any{}, args...)}
	return p.session.call(http.MethodPost, "/execute/sync", script, result)
}

// eval decodes what a function gives into result.
func (p page) eval(result any, function string, args ...any) {
	p.t.Helper()
	testkit.Must(p.t, p.run(result, function, args...))
}

// until waits, across page loads, for a function to give something true, and
// decodes that into result.
func (p page) until(what string, result any, function string, args ...any) {
	p.t.Helper()
	var err error
	held := false
	defer func() {
		if !held {
			var text string
			_ = p.run(&text, `() => document.body.innerText`) // the test has failed already
			p.t.Logf("the last error was %v, and the page reads:\n%s", err, text)
		}
	}()
	wrapped := `(...args) => { const value = document.readyState === "complete" && (` + function + `)(...args); return value ? { held: true, value } : {} }`
	testkit.Eventually(p.t, what, func() bool {
		err = p.run(&struct{ Held, Value any }{&held, result}, wrapped, args...)
		return held
	})
}

// see waits for an element that is shown and holds each text.
func (p page) see(selector string, texts ...string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s shows %q", selector, texts), nil, `(selector, texts) => [...document.querySelectorAll(selector)].some(
		(element) => element.getClientRects().length && (texts ?? []).every((text) => element.textContent.includes(text)))`, selector, texts)
}

func (p page) has(selector string) (found bool) {
	p.t.Helper()
	p.eval(&found, `(selector) => !!document.querySelector(selector)`, selector)
	return found
}
