package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// browser keeps cookies as a real one does, by host and not by port, unless it blocks them.
type browser struct {
	site nodetest.Site
	jar  http.CookieJar
}

func newBrowser(n *nodetest.Node) browser {
	jar, _ := cookiejar.New(nil) // fails only for options
	return browser{n.Site, jar}
}

func (b browser) at(n *nodetest.Node) browser { return browser{n.Site, b.jar} }

func (b browser) address() *url.URL {
	address, err := url.Parse(b.site.URL)
	testkit.Must(b.site.T, err)
	return address
}

// now is a client with the cookies that the browser has at present.
func (b browser) now() nodetest.Site {
	if b.jar == nil {
		return b.site
	}
	var pairs []string
	for _, cookie := range b.jar.Cookies(b.address()) {
		pairs = append(pairs, cookie.String())
	}
	return b.site.With("Cookie", strings.Join(pairs, "; "))
}

// tab is a page that the browser has loaded.
type tab struct {
	browser
	nodetest.Answer
	path string
}

func (b browser) load(method, path, form string) tab {
	b.site.T.Helper()
	answer := b.now().Call(method, path, form)
	if b.jar != nil {
		b.jar.SetCookies(b.address(), (&http.Response{Header: answer.Header}).Cookies())
	}
	if answer.Status == http.StatusSeeOther {
		next, _, _ := strings.Cut(answer.Header.Get("Location"), "#")
		return b.open(next)
	}
	return tab{b, answer, path}
}

func (b browser) open(path string) tab {
	b.site.T.Helper()
	return b.load(http.MethodGet, path, "")
}

func (t tab) find(pattern string) string {
	t.site.T.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(t.Body)
	if match == nil {
		t.site.T.Fatalf("%s has nothing like %s", t.path, pattern)
	}
	return match[len(match)-1]
}

func (t tab) player() string      { return t.find(`data-player="(\w+)"`) }
func (t tab) privateLink() string { return t.find(`http[^"]+/link#[^"]+`) }

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)"`)

// fields is the hidden fields of the form that posts to an action, and more.
func (t tab) fields(action, more string) string {
	t.site.T.Helper()
	for form := range strings.SplitSeq(t.Body, "<form") {
		if form, _, _ = strings.Cut(form, "</form>"); strings.Contains(form, `action="`+action) || (action == t.path && strings.Contains(form, `"post">`)) {
			for _, field := range hiddenField.FindAllStringSubmatch(form, -1) {
				more += "&" + field[1] + "=" + field[2]
			}
			return more
		}
	}
	t.site.T.Fatalf("%s has no form for %s", t.path, action)
	return ""
}

func (t tab) submit(action, more string) tab {
	t.site.T.Helper()
	return t.load(http.MethodPost, action, t.fields(action, more))
}

func (t tab) want(status int, texts ...string) tab {
	t.site.T.Helper()
	t.Want(status, texts...)
	return t
}

// socket opens a room's socket as the page's script does.
func (t tab) socket(code, page string) *nodetest.Client {
	t.site.T.Helper()
	return t.now().OpenWith(code, "?page="+page+"&player="+t.player())
}

// named gives the browser's player a name, and shows their page.
func (b browser) named(name string) tab {
	b.site.T.Helper()
	return b.open("/me").submit("/me/name", "name="+name).want(http.StatusOK, name)
}

func (b browser) follow(link string) tab {
	b.site.T.Helper()
	return b.open("/link").submit("/link", "link="+url.QueryEscape(link))
}

// exported is all that a backup holds, as plain text, but for the nodes' leases.
func exported(t *testing.T, w *nodetest.World) string {
	var file bytes.Buffer
	var text strings.Builder
	testkit.Must(t, backup.Export(t.Context(), w.Store(), &file))
	for lines := json.NewDecoder(&file); lines.More(); {
		var item struct {
			Log, Key, Set string
			Value         []byte
			Entries       [][]byte
			Members       []struct{ Name string }
		}
		if testkit.Must(t, lines.Decode(&item)); item.Set != "nodes" {
			fmt.Fprintf(&text, "%s%s%s %s %s %s\n", item.Log, item.Key, item.Set, item.Value, item.Entries, item.Members)
		}
	}
	return text.String()
}
