package me

import (
	"errors"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	pages "github.com/canfield-race/canfield/views/me"
)

// LinkTo has the token in the fragment, which is in no server's or proxy's log.
func LinkTo(c *shared.Call, token string) string { return c.Origin + "/link#" + token }

// ShowLink asks before a private link takes the browser over. It names no guest who has nothing to leave behind.
func ShowLink(c *shared.Call, status int, typed, problem string) error {
	site := c.Site()
	if !c.Caller.Stored {
		site.Name = ""
	}
	return c.HTML(status, pages.LinkPage(site, typed, problem))
}

func redeem(c *shared.Call) error {
	if err := c.ReadForm(); err != nil {
		return err
	}
	typed := c.FormValue("link")
	err := switchPlayer(c, strings.Trim(typed[strings.LastIndex(typed, "#")+1:], " \t\r\n.,)>"))
	if err == nil {
		return c.Redirect("/me")
	}
	if _, refused := refusal.Of(err); !refused || errors.Is(err, shared.ErrNoCookie) {
		return err
	}
	c.Welcome()
	status, refused := c.Explain(err)
	return ShowLink(c, status, typed, refused.Text)
}

func switchPlayer(c *shared.Call, token string) error {
	// The page warns whom the browser leaves behind, so it must have named them.
	leavesOne := c.Caller.Stored && c.Caller.ID != account.LinkOwner(token)
	if leavesOne || !c.HasProof() {
		if err := c.CheckShown(c.PostForm.Get(shared.ShownField)); leavesOne && errors.As(err, new(shared.StalePage)) {
			return refusal.New(refusal.Forbidden, "refusal.linkStale")
		} else if err != nil && !errors.Is(err, shared.ErrErased) {
			return err
		}
	}
	caller, err := c.Accounts.Redeem(c.Context(), token, c.Caller)
	if err == nil {
		c.Become(caller)
	}
	return err
}
