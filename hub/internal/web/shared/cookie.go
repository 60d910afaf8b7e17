package shared

import (
	"net/http"
	"strings"
)

const (
	// Browsers share a host's cookies among its ports, so each site names its own.
	// The plain name is the one that programs may look for: it is read
	// where the site's own is missing, and written where no other server has it.
	plainCookie = "canfield"
	// cookieDays is the longest that browsers keep one. Each visit renews it.
	cookieDays = 400
)

func (c *Call) siteCookie() string { return plainCookie + "_" + c.Accounts.Site() }

// cookieToken is the token that a browser sent, or "".
func (c *Call) cookieToken() string {
	for _, name := range []string{c.siteCookie(), plainCookie} {
		if cookie, err := c.Cookie(name); err == nil && cookie.Value != "" {
			return cookie.Value
		}
	}
	return ""
}

// setCookie gives the browser a token, or takes it away for "". It replaces any
// that this answer has given.
func (c *Call) setCookie(token string) {
	cookie := &http.Cookie{
		Name: c.siteCookie(), Value: token, Path: "/", MaxAge: cookieDays * 24 * 60 * 60,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(c.Origin, "https:"),
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	c.W.Header().Del("Set-Cookie")
	http.SetCookie(c.W, cookie)

	plain, missing := c.Cookie(plainCookie)
	own, noOwn := c.Cookie(c.siteCookie())
	if missing != nil || (noOwn == nil && plain.Value == own.Value) || (noOwn != nil && c.proof == goodCookie) {
		cookie.Name = plainCookie
		http.SetCookie(c.W, cookie)
	}
}
