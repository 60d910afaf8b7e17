package fixturetest

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// cookiesOf is a browser that has kept the cookies of an answer.
func cookiesOf(site nodetest.Site, answer nodetest.Answer) nodetest.Site {
	var pairs []string
	for _, cookie := range (&http.Response{Header: answer.Header}).Cookies() {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	return site.With("Cookie", strings.Join(pairs, "; "))
}

// No fixture has a private link, so Ada is given one in the form that each release stored.
func TestCookiesAndPrivateLinksOfBothReleasesWork(t *testing.T) {
	for fixture, old := range map[string]struct {
		cookie, link string
		fields       map[string]any
	}{
		first: {"canfield", "jxsir47trrsn76.LINKOFTHEFIRSTRELEASE23456", map[string]any{"link": "9506f20ec682f8698861d7384d90e8ab3cb593544333ef36f41710c7ba324600"}},
		second: {"canfield_cf7tzf5v", "c7rbdlnrm6ildo.EKI2XPF7367N7RQPS3XNYNAVAY", map[string]any{
			"link": "2b3c2c4a169fde4d36dbcf7018cdb3aa33bcd9aecbbaab46e1d6672881fc6a6e", "linkSalt": "SALTSALTSALT",
			"left": []string{"8d6b4b63a6204294cb062c44a7c06d08de2266ce234d9b0213778fdf04b8fa96"},
		}},
	} {
		t.Run(fixture, func(t *testing.T) {
			s, token := openers["file"](t, fixture), strings.TrimPrefix(factsOf(t, fixture).Ada.Get("Authorization"), "Bearer ")
			id, _, _ := strings.Cut(token, ".")
			_, err := store.UpdateJSON(t.Context(), s, "player/"+id, func(p *map[string]any) (*map[string]any, error) {
				maps.Copy(*p, old.fields)
				return p, nil
			})
			testkit.Must(t, err)
			site := nodetest.OnFile(t).Start(func(c *node.Config) { c.Store = s }).Site

			phone := cookiesOf(site, site.Post("/link", "link="+old.link).Want(http.StatusSeeOther))
			phone.Get("/me").Want(http.StatusOK, "<h1><bdi>Ada", "Unknown device", "private link stops working too")

			laptop := site.With("Cookie", old.cookie+"="+token)
			laptop.Get("/me").Want(http.StatusOK, "<h1><bdi>Ada")
			both := cookiesOf(site, laptop.Post("/me/add", "name=Eve").Want(http.StatusSeeOther))
			wantOnPage(t, both.Get("/").Body, "Who is playing? Ada Eve")

			laptop.Post("/me/revoke", "").Want(http.StatusSeeOther)
			site.Post("/link", "link="+old.link).Want(http.StatusNotFound)
		})
	}
}
