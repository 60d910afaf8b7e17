package me

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/a-h/templ"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	pages "github.com/canfield-race/canfield/views/me"
	layout "github.com/canfield-race/canfield/views/shared"
)

// devices has none for a guest with nothing to sign out of.
func devices(c account.Caller) (shown []pages.Device) {
	for _, d := range layout.If(c.HasActed(), c.Devices(), nil) {
		shown = append(shown, pages.Device{ID: d.ID, Browser: d.Browser, System: d.System, Day: d.Day, Own: d.Own, EndsLink: d.EndsLink, Last: d.Last})
	}
	return shown
}

// linkTo has the secret in the fragment, which is in no server's or proxy's log.
func linkTo(c *shared.Call, secret string) string { return c.Origin + "/link#" + secret }

// newPairing is metered by address too, since players are cheap and the names of codes are few.
func newPairing(c *shared.Call) (account.Pairing, error) {
	if err := c.Meter.Bucket(limits.OwnPairings, c.Caller.ID).Take(); err != nil {
		return account.Pairing{}, err
	}
	if err := c.Meter.Bucket(limits.Pairings, c.Client).Take(); err != nil {
		return account.Pairing{}, err
	}
	return c.Accounts.Passes.NewPairing(c.Context(), c.Caller)
}

func createPairing(c *shared.Call) error {
	if _, err := c.Owner(); err != nil {
		return err
	}
	return shared.OwnData(func(c *shared.Call) error {
		made, err := newPairing(c)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusCreated, map[string]any{"code": made.Code, "expiresAt": made.Until})
	})(c)
}

// pair leads to a page that is safe to reload. The code of a first tap is never seen, and runs out.
func pair(c *shared.Call) error {
	made, err := newPairing(c)
	if err != nil {
		return err
	}
	return c.Redirect("/me?pairing=" + made.ID)
}

func pairingPart(c *shared.Call) error { return showPairing(c, c.PathValue("id"), pages.PairingPart) }

// showPairing also serves a device that has been signed out, whose code has ended with that.
func showPairing(c *shared.Call, id string, view func(layout.Site, pages.Pairing) templ.Component) error {
	p, err := c.Accounts.Passes.Pairing(c.Context(), c.Caller, id)
	qr, undrawn := shared.QRCode(linkTo(c, p.Code))
	if err := cmp.Or(err, undrawn); err != nil {
		return err
	}
	return c.HTML(http.StatusOK, view(c.Site(), pages.Pairing{ID: id, Code: p.Code, QR: qr, Left: p.Until - c.Now(), Used: p.Used}))
}

func privateLink(c *shared.Call) string {
	if token := c.Caller.LinkToken(); token != "" {
		return linkTo(c, token)
	}
	return ""
}

// makeLink leads a browser to a page that is safe to reload. A program, which
// does not say which link it replaces, gets that page at once.
func makeLink(c *shared.Call) (err error) {
	replaced, fromPage := c.PostForm.Get("replaces"), c.PostForm.Has("replaces")
	if !fromPage {
		replaced = c.Caller.LinkSalt
	}
	if c.Caller, err = c.Accounts.NewLink(c.Context(), c.Caller, replaced); err != nil {
		return err
	}
	if fromPage {
		return c.Redirect("/me?link=" + c.Caller.LinkSalt + "#by-link")
	}
	return show(c, http.StatusOK, pages.Me{Link: privateLink(c)})
}

func revoke(c *shared.Call) error {
	if err := c.Accounts.Revoke(c.Context(), c.Caller); err != nil {
		return err
	}
	return c.Redirect("/me#devices")
}

// signOut answers a second tap, or a reload, as it did the first.
func signOut(c *shared.Call) error {
	err := c.AcceptForm()
	if errors.Is(err, shared.ErrSignedOut) && c.PostForm.Has("own") {
		return sayDone(c, "me.signedOut")
	} else if err != nil {
		return err
	}
	return shared.OwnData(func(c *shared.Call) error {
		device := c.PostForm.Get("device")
		if err := c.Accounts.SignOut(c.Context(), c.Caller, device, c.PostForm.Has("last")); err != nil {
			return err
		} else if device != c.Caller.Device() {
			return c.Redirect("/me#devices")
		}
		c.Forget(c.Caller.ID)
		c.Welcome() // without a cookie, the pages that are still open would blame the browser
		return sayDone(c, "me.signedOut")
	})(c)
}
