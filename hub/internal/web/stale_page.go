package web

import (
	"strings"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/views"
)

// shownField carries the id of the player whom a page showed, in its forms and in
// the addresses of its socket and its live parts. Programs need not send it.
const shownField = "player"

// stalePage refuses a page whose player is not the browser's any more.
type stalePage struct {
	title string
	// cause is short enough for a close frame, and in ASCII.
	cause string
	// advice is for a page.
	advice string
}

var (
	errNoCookie = &stalePage{
		"Allow cookies to play", "this browser is not sending this site's cookie: allow cookies to play",
		"This site knows you by a cookie, and your browser did not send it. Allow cookies for this site, and then try again.",
	}
	errSignedOut = &stalePage{
		"This device is signed out", "this device is signed out",
		"Nothing was changed or deleted. To come back, make a private link on a device that is still signed in, and open it here.",
	}
	errErased = &stalePage{
		"That player is deleted", "this page's player has been deleted",
		"That page was for a player whose data has been deleted since, so it did nothing. You can go on as a new guest.",
	}
	errOtherPlayer = &stalePage{
		"You are another player now", "this browser is now another player",
		"That page was opened as someone else, so nothing was changed or deleted.",
	}
)

func (s *stalePage) Error() string { return s.cause }
func (s *stalePage) Unwrap() error { return refusal.ForPrograms(refusal.Forbidden, "%s", s.cause) }

func (s *stalePage) problem(c *call) views.Problem {
	p := views.Problem{Title: s.title, Message: s.advice}
	if s == errOtherPlayer {
		p.Message = "This browser now plays as \u2068" + c.caller.Name + "\u2069. " + p.Message
		p.OfferOwnPage = strings.HasPrefix(c.URL.Path, "/me/")
	}
	return p
}

// checkShown refuses a request from a page that showed another player than the
// caller, and says what has changed.
func (i identity) checkShown(c *call, shown string) error {
	if shown == "" || shown == c.caller.ID {
		return nil
	}
	switch status, err := i.accounts.StatusOf(c.Context(), shown); {
	case err != nil:
		return err
	case status == account.Erased:
		return errErased
	case c.proof == noProof:
		return errNoCookie
	case status == account.Stored && !c.caller.Stored:
		return errSignedOut
	}
	return errOtherPlayer
}
