package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/views"
)

// linkPages makes a browser the player of a private link.
type linkPages struct {
	identity identity
	accounts *account.Accounts
}

func (p linkPages) page(c *call) error { return c.html(http.StatusOK, views.LinkPage(linkSite(c))) }

// linkTo has the token in the fragment, which is in no server's or proxy's log.
func (c *call) linkTo(token string) string { return c.origin + "/link#" + token }

// linkSite names nobody for a guest who has nothing to leave behind.
func linkSite(c *call) views.Site {
	site := c.site()
	if !c.caller.Stored {
		site.Name = ""
	}
	return site
}

func (p linkPages) redeem(c *call) error {
	if err := c.readForm(); err != nil {
		return err
	}
	typed := c.FormValue("link")
	err := p.switchPlayer(c, strings.Trim(typed[strings.LastIndex(typed, "#")+1:], " \t\r\n.,)>"))
	if err == nil {
		return c.redirect("/me")
	}
	if _, refused := refusal.Of(err); !refused || errors.Is(err, errNoCookie) {
		return err
	}
	p.identity.welcome(c)
	status, refused := c.explain(err)
	return c.html(status, views.FilledLinkPage(linkSite(c), views.TypedLink{Typed: typed, Error: refused.Text}))
}

func (p linkPages) switchPlayer(c *call, token string) error {
	// The page warns whom the browser leaves behind, so it must have named them.
	leavesOne := c.caller.Stored && c.caller.ID != account.LinkOwner(token)
	if leavesOne || c.proof == noProof {
		if err := p.identity.checkShown(c, c.PostForm.Get(shownField)); leavesOne && errors.As(err, new(*stalePage)) {
			return refusal.ForPrograms(refusal.Forbidden, "this browser has become another player since that page was opened: read the note above, and confirm again")
		} else if err != nil && !errors.Is(err, errErased) {
			return err
		}
	}
	caller, err := p.accounts.Redeem(c.Context(), token, c.caller)
	if err == nil {
		p.identity.become(c, caller)
	}
	return err
}
