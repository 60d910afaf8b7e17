package node_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
)

func TestPrivateLinkInTheLobbysBoxIsInNoAddress(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	ada := site.Player("Ada")
	link := regexp.MustCompile(`http://\S+/link#[\w.]+`).FindString(ada.Post("/me/link", "").Want(http.StatusOK).Body)
	_, token, _ := strings.Cut(link, "#")
	site.Get("/").Want(http.StatusOK, `method="post" action="/join"`)
	for _, typed := range []string{link, token, "My link: <" + link + ">.", strings.Replace(link, "#", "%23", 1)} {
		answer := site.Post("/join", "code="+url.QueryEscape(typed)).Want(http.StatusOK, "Are you \u2068Ada\u2069?", `value="`+html.EscapeString(link)+`"`)
		want(t, "a redirect", answer.Header.Get("Location"), "")
	}

	code := ada.NewRoom(`{"seed":"any"}`)
	for _, answer := range []nodetest.Answer{site.Post("/join", "code="+code), site.Get("/join?code=" + code)} {
		want(t, "where a code leads", answer.Want(http.StatusSeeOther).Header.Get("Location"), "/r/"+code)
	}
	want(t, "where it leads a TV", site.Post("/join", "on=tv&code="+code).Header.Get("Location"), "/r/"+code+"/tv")
	site.Post("/join", "code=abc").Want(http.StatusNotFound, "this one has 3", `value="abc"`)
}

// A form that a script handles is sent by the browser until that script has loaded.
func TestNoFormPutsTypedTextInAnAddress(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	ada := site.Player("Ada")
	room, party := ada.NewRoom(`{"seed":"any"}`), ada.NewParty(`{}`)
	ada.Open(room).Join()
	ada.Open(party.Room).Join()
	forms, inputs := regexp.MustCompile(`(?s)(<form[^>]*>)(.*?)</form>`), regexp.MustCompile(`<(input|textarea)[^>]*>`)
	sentSafely, untyped := regexp.MustCompile(`method="(post|dialog)"`), regexp.MustCompile(`type="(hidden|checkbox|radio|range|number)"`)
	fields := 0
	for _, path := range []string{"/", "/me", "/link", "/daily", "/r/OOPS", "/r/" + room, "/r/" + room + "/watch", "/p/" + party.Code, "/p/" + party.Code + "/daily"} {
		for _, form := range forms.FindAllStringSubmatch(ada.Get(path).Body, -1) {
			for _, input := range inputs.FindAllString(form[2], -1) {
				if untyped.MatchString(input) {
					continue
				}
				if fields++; !sentSafely.MatchString(form[1]) {
					t.Errorf("%s: %s has %s", path, form[1], input)
				}
			}
		}
	}
	want(t, "many fields were found", fields > 10, true)
}
