package me

import (
	"net/http"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/hub/model"
	pages "github.com/canfield-race/canfield/views/me"
)

// readPass finds a private link's token, whole or cut short, or else a pairing's code.
func readPass(typed string) (string, error) {
	if token := account.FindToken(typed); token != "" {
		return token, nil
	}
	typed = strings.TrimSpace(typed[strings.LastIndex(typed, "#")+1:])
	if account.IsToken(typed) {
		return typed, nil
	}
	codes, err := roomcode.Find(typed)
	if err != nil {
		return "", err
	}
	return codes[0], nil
}

// tryPass meters the guessing of codes. An address that is past its limit has no try, so it cannot end a code either.
func tryPass[T any](c *shared.Call, text string, try func() (T, error)) (found T, err error) {
	if account.IsToken(text) {
		return try()
	}
	if err := c.Meter.Bucket(limits.WrongCodes, c.Client).Check(); err != nil {
		return found, err
	}
	found, err = try()
	return found, shared.MeterGuess(c, text, err, true)
}

func usePairing(c *shared.Call) error {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.ReadJSON(&body); err != nil {
		return err
	}
	code, err := roomcode.Parse(body.Code[strings.LastIndex(body.Code, "#")+1:])
	if err != nil {
		return err
	}
	p, err := tryPass(c, code, func() (account.Caller, error) { return c.Accounts.Passes.Redeem(c.Context(), account.Pass{Text: code}) })
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, playerBody{p.ID, p.Name, p.Token, model.IsBot(p.ID)})
}

// peek finds the player of what was typed, and refuses them if the browser has no room.
func peek(c *shared.Call, typed string) (pass account.Pass, p *account.Player, err error) {
	pass.Held = c.CookieTokens()
	if pass.Text, err = readPass(typed); err != nil {
		return pass, nil, err
	}
	if p, err = tryPass(c, pass.Text, func() (*account.Player, error) { return c.Accounts.Passes.Peek(c.Context(), pass) }); err != nil {
		return pass, nil, err
	}
	if _, held := c.Held.Find(p.ID); !held {
		err = c.Held.CheckRoom()
	}
	return pass, p, err
}

// Ask names the player of a code or a private link, before the browser takes them.
func Ask(c *shared.Call, typed string) error {
	pass, p, err := peek(c, typed)
	if err != nil {
		return err
	}
	c.Welcome()
	link := pages.Link{Typed: linkTo(c, pass.Text), Name: p.Name}
	if len(c.Held) == 1 && c.Caller.HasActed() && c.Caller.ID != p.ID {
		link.Stays, link.MayDelete = true, c.Caller.OnlyHere()
		if link.FalseStart, err = isFalseStart(c, p); err != nil {
			return err
		}
	}
	return c.HTML(http.StatusOK, pages.LinkPage(c.Site(), link))
}

// isFalseStart reports whether the caller has given the name of the player whom they now bring, and has not played.
func isFalseStart(c *shared.Call, p *account.Player) (bool, error) {
	if plaintext.Skeleton(c.Caller.Name) != plaintext.Skeleton(p.Name) {
		return false, nil
	}
	games, _, err := c.History.Page(c.Context(), c.Caller.ID, 0, 1)
	return len(games) == 0, err
}

func redeem(c *shared.Call, typed string) error {
	pass, _, err := peek(c, typed)
	if err != nil {
		return err
	}
	p, err := c.Accounts.Passes.Redeem(c.Context(), pass)
	if err != nil {
		return err
	}
	// Only the player whom the page named is deleted.
	if err := take(c, p, c.PostForm.Get("old") == "delete" && c.PostForm.Get(shared.ShownField) == c.Caller.ID); err != nil {
		return err
	}
	return c.Redirect("/me")
}

// AskOrExplain is Ask for what can only be meant for it.
func AskOrExplain(c *shared.Call, typed string) error { return explained(c, typed, Ask) }

func explained(c *shared.Call, typed string, handle func(*shared.Call, string) error) error {
	return shared.RefuseInForm(func(c *shared.Call) error { return handle(c, typed) }, func(c *shared.Call, status int, problem string) error {
		c.Welcome()
		return c.HTML(status, pages.LinkPage(c.Site(), pages.Link{Typed: typed, Problem: problem}))
	})(c)
}

func fromLinkPage(handle func(*shared.Call, string) error) shared.Handler {
	return func(c *shared.Call) error {
		if err := readAddingForm(c); err != nil {
			return err
		}
		return explained(c, c.FormValue("link"), handle)
	}
}
