package shared

import (
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// ShownField carries the id of the player whom a page showed, in its forms and in
// the addresses of its socket and its live parts. Programs need not send it.
const ShownField = "player"

// StalePage refuses a page whose player is not the browser's any more. It names the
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

// CheckShown refuses a request from a page that showed another player than the
// caller, and says what has changed.
func (c *Call) CheckShown(shown string) error {
	if shown == "" || shown == c.Caller.ID {
		return nil
	}
	switch status, err := c.Accounts.StatusOf(c.Context(), shown); {
	case err != nil:
		return err
	case status == account.Erased:
		return ErrErased
	case c.proof == noProof:
		return ErrNoCookie
	case status == account.Stored && !c.Caller.Stored:
		return ErrSignedOut
	}
	return errOtherPlayer
}
