package shared

import (
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// ShownField carries the id of the player whom a page showed, in its forms and in
// the addresses that it asks for. Programs need not send it.
const ShownField = "player"

// StalePage refuses a page whose player the browser no longer holds. It names the
// messages closed.NAME, problem.NAME.title and problem.NAME.text.
type StalePage string

// The ways in which a page can be stale.
const (
	ErrNoCookie    StalePage = "noCookie"
	ErrSignedOut   StalePage = "deviceSignedOut"
	ErrErased      StalePage = "erased"
	errOtherPlayer StalePage = "otherPlayer"
)

func (s StalePage) Error() string { return s.Unwrap().Error() }

func (s StalePage) Unwrap() error { return refusal.New(refusal.Forbidden, "closed."+string(s)) }

// actFor makes a request that of the player whom its page showed. If the browser
// no longer holds them it is nobody's, and Stale says what has changed.
func (c *Call) actFor(shown string) error {
	if shown == "" || shown == c.Caller.ID {
		return nil
	}
	c.Caller, c.shown, c.Stale = account.Caller{}, shown, ""
	if p, held := c.Held.Find(shown); held {
		c.Caller, c.proof = p, goodCookie
		return nil
	}
	switch status, err := c.Accounts.StatusOf(c.Context(), shown); {
	case err != nil:
		return err
	case status == account.Erased:
		c.Stale = ErrErased
	case c.proof == noProof:
		c.Stale = ErrNoCookie
	case status == account.Stored:
		c.Stale = ErrSignedOut
	default:
		c.Stale = errOtherPlayer
	}
	return nil
}

// ActForBrowser gives a stale request to whoever plays now. It is for an answer that is a new page.
func (c *Call) ActForBrowser() {
	if c.Stale != "" {
		c.Caller, c.shown, c.Stale = c.playing, "", ""
	}
}
